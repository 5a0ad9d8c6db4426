// Dragging things that lie over a picture, by mouse, finger or arrow keys.

/** @param {number} value */
export const clamp = (value, least = 0, most = 1) => Math.min(most, Math.max(least, value));

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ARROW_STEP = 0.02;
const SLACK_PX = 4;

/** @type {PointerEvent | null} */
let last = null;
let hasMoved = false;

/**
 * Event handlers for an element inside one of class `over`.
 * @param {(dx: number, dy: number) => void} move Gets each step, as shares of the picture.
 * @param {(hasMoved: boolean) => unknown} drop
 */
export const dragging = (move, drop) => ({
  /** @param {PointerEvent & { currentTarget: Element }} event */
  onPointerDown(event) {
    [last, hasMoved] = [event, false];
    event.currentTarget.setPointerCapture(event.pointerId);
    move(0, 0);
  },
  /** @param {PointerEvent & { currentTarget: Element }} event */
  onPointerMove(event) {
    const picture = event.currentTarget.closest(".over")?.getBoundingClientRect();
    if (!picture || last?.pointerId !== event.pointerId) return;
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!hasMoved && Math.hypot(dx, dy) < SLACK_PX) return;
    [last, hasMoved] = [event, true];
    move(dx / picture.width, dy / picture.height);
  },
  onLostPointerCapture() {
    last = null;
    drop(hasMoved);
  },
  /** @param {KeyboardEvent} event */
  onKeyDown(event) {
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    move(way[0] * ARROW_STEP, way[1] * ARROW_STEP);
    drop(true);
  },
});
