import { table } from "../../../webui/static/core/state.js";

/** @import { PageView } from "../../../webui/static/core/state.js" */
/** @import { DiceTableView } from "./views.js" */

export const view = () => /** @type {PageView & DiceTableView} */ (table());

/** Whose next roll this screen sets up: its own seat's, or on the GM's whoever has the turn. */
export function thrower() {
  const { throwers, seat, turn, role } = view();
  const number = role === "gm" ? turn?.seat : seat;
  return throwers.find((one) => one.seat === number) ?? throwers[0];
}

export const hasSheet = () => view().rule.boxes.length > 0;
