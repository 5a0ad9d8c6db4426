import { classes, html } from "../core/preact.js";
import { Button } from "../ui/button.js";

/** Places in a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
export const FACES = [1, 2, 3, 4, 5, 6];

/**
 * Faces are lit or dimmed only where some are worth nothing.
 * @param {number} face
 * @param {readonly number[]} [worth]
 */
export function lightOf(face, worth = []) {
  if (worth.every((one) => one > 0)) return null;
  return worth[face - 1] > 0 ? "success" : "idle";
}

/** @param {number} at */
const pip = (at) =>
  html`<i key=${at} style=${{ gridArea: `${Math.floor(at / 3) + 1} / ${(at % 3) + 1}` }} />`;

/** @param {{ face: number, worth?: readonly number[] }} props */
export const Die = ({ face, worth }) => html`
  <span class=${classes("die", lightOf(face, worth))} role="img" aria-label=${String(face)}>
    ${PIPS[face].map(pip)}
  </span>`;

/** @param {{ worth?: readonly number[], meaning?: unknown, onPick: (face: number) => unknown }} props */
export const FacePicker = ({ worth, meaning, onPick }) => html`
  <div class="faces">
    ${FACES.map(
      (face) => html`
        <${Button} key=${face} meaning=${meaning} onClick=${() => onPick(face)}>
          <${Die} face=${face} worth=${worth} />
        <//>`,
    )}
  </div>`;
