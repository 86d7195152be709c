/**
 * @typedef {object} Board As viewer_data.py writes it. Cells are numbered row by row.
 * @property {[number, number][]} cells For each cell, which of the tiles and which of the steps it has.
 * @property {{faces: (string | null)[], starts: boolean, ends: boolean}[]} tiles A wildcard's face is null.
 * @property {number[][]} steps What to add to a cell's number to reach each of its neighbours.
 * @property {boolean} pathsScore Whether a word's points depend on its path.
 */

// Only a board of one repeated letter comes near this. It keeps the page from freezing.
const MAX_STEPS = 20000;

// A solution holds one path for each word, but a word can use a cell that this path avoids. Those
// paths are looked for here, when a cell is chosen, since storing them all would swamp the page.
export class Tracer {
  /** @param {Board} board */
  constructor({ cells, tiles, steps, pathsScore }) {
    const spelled = tiles.map((tile) => ({
      ...tile,
      faces: tile.faces.map((face) => (face === null ? null : [...face])),
    }));
    this.tiles = cells.map(([tile]) => spelled[tile]);
    this.steps = cells.map(([, kind]) => steps[kind]);
    this.pathsScore = pathsScore;
  }

  /** @param {number} cell */
  isWild(cell) {
    return this.tiles[cell].faces.includes(null);
  }

  /**
   * The path grows from `cell` to the end of the word, and then back to its start.
   * @param {number} cell
   * @param {string[]} letters
   * @returns {Map<number, string> | null} Each cell of the path, in order, and the letters that it gives.
   */
  through(cell, letters) {
    /** @type {Map<number, {from: number, text: string}>} */
    const used = new Map();
    let tries = 0;

    /**
     * Tries each face of `next` that starts, or going backwards ends, at letter `at`.
     * @type {(next: number, at: number, backwards: boolean, rest: (reached: number) => boolean) => boolean}
     */
    const take = (next, at, backwards, rest) => {
      if (used.has(next) || ++tries > MAX_STEPS) return false;
      const { faces, starts, ends } = this.tiles[next];
      for (const face of faces) {
        const given = face ?? [letters[backwards ? at - 1 : at]];
        const from = backwards ? at - given.length : at;
        if ((starts && from > 0) || (ends && from + given.length < letters.length)) continue;
        if (!given.every((letter, i) => letters[from + i] === letter)) continue;
        used.set(next, { from, text: given.join("") });
        if (rest(backwards ? from : from + given.length)) return true;
        used.delete(next);
      }
      return false;
    };
    /** @type {(end: number, at: number, backwards: boolean, rest: () => boolean) => boolean} */
    const grow = (end, at, backwards, rest) => {
      if (at === (backwards ? 0 : letters.length)) return rest();
      return this.steps[end].some((step) =>
        take(end + step, at, backwards, (reached) => grow(end + step, reached, backwards, rest)),
      );
    };

    for (let start = 0; start < letters.length; start++) {
      const finish = () => grow(cell, start, true, () => true);
      if (take(cell, start, false, (reached) => grow(cell, reached, false, finish))) {
        return new Map([...used].sort((a, b) => a[1].from - b[1].from).map(([at, { text }]) => [at, text]));
      }
    }
    return null;
  }
}
