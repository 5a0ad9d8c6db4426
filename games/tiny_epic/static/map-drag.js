// Dragging a figure to another Area.
import { signal } from "../../../webui/static/core/preact.js";

/** @typedef {{ id: string, x: number, y: number, over: string | undefined }} Drag */

const SLACK_PX = 10;
export const drag = signal(/** @type {Drag | null} */ (null));

/** @type {PointerEvent | null} */
let pressed = null;
let wasDragged = false;

/** @param {number} x @param {number} y */
const areaAt = (x, y) =>
  /** @type {HTMLElement | null | undefined} */ (
    document.elementFromPoint(x, y)?.closest("[data-area]")
  )?.dataset.area;

/**
 * Event handlers for a figure.
 * @param {string} id
 * @param {(area: string) => unknown} drop
 * @param {() => unknown} tap
 */
export const draggable = (id, drop, tap) => ({
  /** @param {PointerEvent & { currentTarget: Element }} event */
  onPointerDown(event) {
    [pressed, wasDragged] = [event, false];
    event.currentTarget.setPointerCapture(event.pointerId);
  },
  /** @param {PointerEvent} event */
  onPointerMove({ pointerId, clientX: x, clientY: y }) {
    if (pressed?.pointerId !== pointerId) return;
    wasDragged ||= Math.hypot(x - pressed.clientX, y - pressed.clientY) > SLACK_PX;
    if (wasDragged) drag.value = { id, x, y, over: areaAt(x, y) };
  },
  onPointerUp() {
    const over = drag.peek()?.over;
    if (over !== undefined) drop(over);
  },
  onLostPointerCapture() {
    [pressed, drag.value] = [null, null];
  },
  /** A drag ends with a click too. A key's click has no `detail`. @param {MouseEvent} event */
  onClick: (event) => (wasDragged && event.detail ? undefined : tap()),
});
