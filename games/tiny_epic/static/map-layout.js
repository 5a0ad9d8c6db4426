// Places the Areas on a grid, so that linked ones lie side by side wherever they can.

/** @import { Area } from "./views.js" */

/**
 * @typedef {{ column: number, row: number }} Cell
 * @typedef {object} MapLayout
 * @property {number} columns
 * @property {number} rows
 * @property {Cell[]} cells One for each Area.
 * @property {[Cell, Cell][]} paths The links between cells that touch.
 * @property {string[][]} distant For each Area, the linked ones that no path is drawn to.
 */

/** @param {Area} one @param {Area} other */
export const areLinked = (one, other) =>
  one.links.includes(other.name) || other.links.includes(one.name);

/** @param {Cell} one @param {Cell} other */
const gaps = (one, other) => [Math.abs(one.column - other.column), Math.abs(one.row - other.row)];

/** @param {Cell} one @param {Cell} other */
const touch = (one, other) => Math.max(...gaps(one, other)) === 1;

/** A straight path is best, then a slanting one. @param {Cell} one @param {Cell} other */
function strain(one, other) {
  const [across, down] = gaps(one, other);
  return across + down + (touch(one, other) ? 0 : 4);
}

/** Swaps pairs of cells while that shortens the links. @param {Cell[]} cells @param {number[][]} links */
function untangle(cells, links) {
  const total = () => links.reduce((sum, [a, b]) => sum + strain(cells[a], cells[b]), 0);
  /** @param {number} a @param {number} b */
  const swap = (a, b) => {
    [cells[a], cells[b]] = [cells[b], cells[a]];
  };
  let [best, before] = [total(), Number.POSITIVE_INFINITY];
  while (best < before) {
    before = best;
    for (let a = 0; a < cells.length; a++) {
      for (let b = a + 1; b < cells.length; b++) {
        swap(a, b);
        if (total() < best) best = total();
        else swap(a, b);
      }
    }
  }
}

/** @param {Area[]} areas @param {number} maxColumns @returns {MapLayout} */
export function layOut(areas, maxColumns) {
  const wanted = areas.length <= 3 ? areas.length : Math.ceil(Math.sqrt(areas.length));
  const columns = Math.min(wanted, maxColumns);
  const rows = Math.ceil(areas.length / columns);
  // Every other row runs backward, so that a chain of Areas needs no untangling.
  const cells = Array.from({ length: columns * rows }, (_, at) => {
    const row = Math.floor(at / columns);
    return { row, column: row % 2 ? columns - 1 - (at % columns) : at % columns };
  });
  const pairs = areas.flatMap((_, a) => areas.slice(0, a).map((__, b) => [a, b]));
  const links = pairs.filter(([a, b]) => areLinked(areas[a], areas[b]));
  untangle(cells, links);
  const drawn = (links.length ? links : pairs).filter(([a, b]) => touch(cells[a], cells[b]));
  return {
    columns,
    rows,
    cells,
    paths: drawn.map(([a, b]) => [cells[a], cells[b]]),
    distant: areas.map((area, a) =>
      areas
        .filter((other, b) => a !== b && areLinked(area, other) && !touch(cells[a], cells[b]))
        .map((other) => other.name),
    ),
  };
}
