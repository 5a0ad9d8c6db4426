// The duel's view, and its parts by name.
import { isGM, reference, table } from "../../../webui/static/core/state.js";

/** @import { PageView } from "../../../webui/static/core/state.js" */
/** @import { DuelCardView, DuelReference, DuelView, SideView } from "./views.js" */

export const view = () => /** @type {DuelView & PageView} */ (table());
export const rules = () => /** @type {DuelReference} */ (reference());

/** By number, with those that were entered in play. */
export const allCards = () => ({ ...rules().cards, ...view().entered });

/** A dialog may outlast a card whose entry is undone. @param {number} marker @returns {DuelCardView} */
export const cardOf = (marker) =>
  view().entered[marker] ??
  rules().cards[marker] ?? { marker, name: `Card ${marker}`, rules: [], keywords: [] };

/** @param {number | null} number */
export const sideAt = (number) => view().seats.find((side) => side.number === number);

/** A device with a seat acts for that alone. The shared tablet acts for both. @param {number} seat */
export const actsFor = (seat) => (view().seat ? view().seat === seat : isGM());

/** @param {number} seat */
export const isActing = (seat) => view().turn > 0 && view().acting.includes(seat);

export const isCounting = () => view().settings.counter;

/** @param {SideView} side */
export const questionFor = (side) =>
  view().question?.seat === side.number ? view().question : null;

/** Those that the camera sees, whose cards have yet to be entered. */
export const newStickers = () => view().seats.flatMap((side) => side.stickers);

/** Too long for large type. @param {string} name */
export const isLong = (name) => name.length > 10;
