/** @param {number} n @param {string} one @param {string} [many] */
export const count = (n, one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;

/** @param {number} n */
export const dice = (n) => count(n, "die", "dice");

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** Joins the parts that there are. @param {unknown[]} parts */
export const joined = (parts, separator = " · ") => parts.filter(Boolean).join(separator);

/** Never rounds a chance to certain or impossible. @param {number} chance */
export function likelihood(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** The numbers from 1 to `last`. @param {number} last */
export const upTo = (last) => Array.from({ length: last }, (_, at) => at + 1);

/** As a CSS length. @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(2)}%`;
