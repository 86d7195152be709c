// Changes to a puzzle's grid. Each function gives the parts of the puzzle that are new.

/** @import { Point, Puzzle } from "./state.js" */

const HOLES = ["", "#", ".", "_"];
const BONUS = /^[DT][LW]$/;

/** @param {string} text A cell such as `E:DL:GEM`, taken apart. */
export function partsOf(text) {
  const [, letters = "", suffix = ""] = text.match(/^(.+?)((?::(?:[DT][LW]|GEM|\d+))*)$/is) ?? [];
  const extras = suffix.toUpperCase().split(":").slice(1);
  return {
    letters,
    extras,
    bonus: extras.find((each) => BONUS.test(each)) ?? "",
    hasGem: extras.includes("GEM"),
  };
}

/** @param {string} letters @param {string[]} extras */
const joined = (letters, extras) => (HOLES.includes(letters) ? letters : [letters, ...extras].join(":"));

/** @param {string} text @param {string} typed The letters take the cell's case, and it keeps its bonuses. */
export function withLetters(text, typed) {
  const [before, after] = [partsOf(text), partsOf(typed.trim())];
  const isSmall =
    before.letters !== before.letters.toUpperCase() && before.letters === before.letters.toLowerCase();
  const recased = isSmall ? after.letters.toLowerCase() : after.letters.toUpperCase();
  const letters = recased.length === after.letters.length ? recased : after.letters;
  return joined(letters, after.extras.length ? after.extras : before.extras);
}

/** @param {string} text @param {string} bonus @param {boolean} hasGem */
export function withBonus(text, bonus, hasGem) {
  const { letters, extras } = partsOf(text);
  const value = extras.filter((each) => /^\d/.test(each));
  return joined(letters, [...value, ...(bonus ? [bonus] : []), ...(hasGem ? ["GEM"] : [])]);
}

/** @param {Puzzle} puzzle @param {number} at */
export function cellOf({ grid, doubts }, at) {
  const cols = grid[0]?.length ?? 1;
  const [row, col] = [Math.floor(at / cols), at % cols];
  const doubt = doubts.find((each) => each.row === row && each.col === col);
  return { row, col, doubt, text: grid[row]?.[col] ?? "", name: `Row ${row + 1}, column ${col + 1}` };
}

/** @param {Puzzle} puzzle @param {number} at @param {string} text @returns {Partial<Puzzle>} */
export function withCell(puzzle, at, text) {
  const { row, col, doubt } = cellOf(puzzle, at);
  return {
    grid: puzzle.grid.map((cells, number) => (number === row ? cells.with(col, text) : cells)),
    doubts: puzzle.doubts.filter((each) => each !== doubt),
    asRead: puzzle.asRead ?? puzzle.grid,
    isGridEdited: true,
  };
}

/** @param {string[][]} grid */
export const rowsOf = (grid) => grid.map((row) => row.map((cell) => cell || "#").join(" ")).join("\n");

/**
 * The puzzle with a grid that may have more or fewer rows and columns. The cells that stay keep their places on
 * the picture, and their doubts. New ones go between or beside those.
 * @param {Puzzle} puzzle
 * @param {string[][]} grid
 * @returns {Partial<Puzzle>}
 */
export function withGrid(puzzle, grid) {
  const { centres, grid: before } = puzzle;
  if (!centres) return { grid, doubts: [], asRead: null, isGridEdited: true };
  const rows = placesAmong(before, grid);
  const cols = placesAmong(columnsOf(before), columnsOf(grid));
  const doubts = puzzle.doubts
    .map((doubt) => ({ ...doubt, row: rows.indexOf(doubt.row), col: cols.indexOf(doubt.col) }))
    .filter(({ row, col, cell }) => grid[row]?.[col] === (cell || "#"));
  const along = cols.map((col) => centres.map((line) => pointAt(line, col)));
  return {
    grid,
    doubts,
    centres: rows.map((row) => along.map((line) => pointAt(line, row))),
    asRead: rows.map((row) => cols.map((col) => before[row]?.[col] ?? "")),
    isGridEdited: true,
  };
}

/** @param {string[][]} grid */
const columnsOf = (grid) => (grid[0] ?? []).map((_, col) => grid.map((row) => row[col] ?? ""));

/**
 * For each new line, the number of the old line that it is; or a fraction, if it was put between two.
 * @param {string[][]} before
 * @param {string[][]} after
 */
function placesAmong(before, after) {
  if (after.length <= before.length) return likeliestLines(after, before);
  const kept = likeliestLines(before, after);
  return after.map((_, at) => {
    const next = kept.findIndex((line) => line >= at);
    const [low, high] = [kept[next - 1], kept[next]];
    if (high === undefined) return kept.length - 1 + at - (kept.at(-1) ?? 0);
    return low === undefined ? at - high : next - (high - at) / (high - low);
  });
}

/**
 * For each of the few lines, in order, the number of one of the many, so that the most cells agree.
 * @param {string[][]} few
 * @param {string[][]} many
 */
function likeliestLines(few, many) {
  // After each line, `best[skipped]` is the best choice so far that has passed over at most so many.
  let best = Array.from({ length: many.length - few.length + 1 }, () => ({
    score: 0,
    lines: /** @type {number[]} */ ([]),
  }));
  few.forEach((line, at) => {
    let leader = { score: -1, lines: [at] };
    best = best.map(({ score, lines }, skipped) => {
      const total = score + likeness(line, many[at + skipped] ?? []);
      if (total > leader.score) leader = { score: total, lines: [...lines, at + skipped] };
      return leader;
    });
  });
  return best.at(-1)?.lines ?? [];
}

/** @param {string[]} one @param {string[]} other How many cells agree, if the lines start or end together. */
function likeness(one, other) {
  const agreeing = (/** @type {number} */ shift) =>
    one.filter((cell, at) => cell === other[at + shift]).length;
  return Math.max(agreeing(0), agreeing(other.length - one.length));
}

/** @param {Point[]} points @param {number} place may be a fraction, or lie beyond the ends @returns {Point} */
function pointAt(points, place) {
  const first = Math.max(Math.min(Math.floor(place), points.length - 2), 0);
  const [x, y] = points[first] ?? [0, 0];
  const [nextX, nextY] = points[first + 1] ?? [x, y];
  return [x + (nextX - x) * (place - first), y + (nextY - y) * (place - first)];
}
