// The duel's view, and its parts by name.
import { isGM, reference, table } from "../../../webui/static/core/state.js";

/** @import { PageView } from "../../../webui/static/core/state.js" */
/** @import { DuelCardView, DuelReference, DuelView, SideView } from "./views.js" */

export const view = () => /** @type {DuelView & PageView} */ (table());
export const rules = () => /** @type {DuelReference} */ (reference());

/** @param {number} marker @returns {DuelCardView} */
export const cardOf = (marker) =>
  rules().cards[marker] ?? { marker, name: `Card ${marker}`, rules: [] };

/** @param {number | null} number */
export const sideAt = (number) => view().seats.find((side) => side.number === number);

/** @param {number} seat */
export const actsFor = (seat) => isGM() || view().seat === seat;

/** @param {SideView} side */
export const questionFor = (side) =>
  view().question?.seat === side.number ? view().question : null;
