// When a screen shows the first page and not the game.
import { signal } from "../core/preact.js";
import { isTV, table } from "../core/state.js";
import { stored } from "../core/stored.js";

export const hasChosen = stored("has chosen", false);

/** Starting a game takes several requests, and the first page stays until the last. */
export const isHeld = signal(false);

export const isUntouched = () => !table().history.length && !Object.keys(table().players).length;

export function isFirstVisit() {
  if (isHeld.value) return true;
  const { paired, games } = table();
  return !isTV && isUntouched() && (!paired || (games?.length === 1 && !hasChosen.value));
}
