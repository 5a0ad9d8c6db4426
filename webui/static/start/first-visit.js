// When a screen shows the first page and not the game.
import { isTV, table } from "../core/state.js";
import { stored } from "../core/stored.js";

export const hasChosen = stored("has chosen", false);

export const isUntouched = () => !table().history.length && !Object.keys(table().players).length;

export function isFirstVisit() {
  const { paired, games } = table();
  return !isTV && isUntouched() && (!paired || (games?.length === 1 && !hasChosen.value));
}
