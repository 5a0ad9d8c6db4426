// The RPG's view, and its parts by name.
import { reference, table } from "../../../webui/static/core/state.js";

/** @import { PageView } from "../../../webui/static/core/state.js" */
/** @import { FoeView, HeroView, RpgReference, RpgView } from "./views.js" */

/**
 * @typedef {HeroView | FoeView} Creature
 * @typedef {Required<HeroView>} WholeHero As its player and the GM see it.
 * @typedef {Required<FoeView>} WholeFoe
 * @typedef {WholeHero | WholeFoe} Whole
 */

export const STATS = ["CHA", "INT", "AGI", "STR"];

export const view = () => /** @type {RpgView & PageView} */ (table());
export const rules = () => /** @type {RpgReference} */ (reference());

/** The view with the fields that only the GM gets. */
export const gmView = () =>
  /** @type {Omit<Required<RpgView & PageView>, "heroes" | "foes"> & { heroes: WholeHero[], foes: WholeFoe[] }} */ (
    table()
  );

/** @returns {Creature[]} */
export const everyone = () => [...view().heroes, ...view().foes];

/** One that this viewer acts for. @param {string | null | undefined} id */
export const creature = (id) =>
  /** @type {Whole | undefined} */ (everyone().find((one) => one.id === id));

export const myHero = () =>
  /** @type {WholeHero | undefined} */ (view().heroes.find((hero) => hero.seat === view().seat));

/** @template {Creature} T @param {T} one @returns {one is Extract<T, { seat: number }>} */
export const isHero = (one) => "seat" in one;

/** @param {Creature} one @returns {Creature[]} */
export const sideOf = (one) => (isHero(one) ? view().heroes : view().foes);

/** @param {Creature} one @returns {Creature[]} */
export const enemiesOf = (one) =>
  (isHero(one) ? view().foes : view().heroes).filter((other) => other.standing);

/** @param {Creature} one */
export const isDead = (one) => isHero(one) && one.dead;

/** @param {Creature} one */
export const headsOf = (one) => (isHero(one) ? 1 : one.heads);

export const hasMap = () => view().fighting || view().areas.length > 0;
