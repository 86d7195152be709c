// A solved puzzle, read from the HTML that viewer.py writes. Cells are numbered row by row.

import { find } from "./dom.js";
import { Tracer } from "./tracer.js";

/**
 * @typedef {object} Data As viewer_data.py writes it.
 * @property {number} rows
 * @property {number} cols
 * @property {string[]} letters Of each answer, folded.
 * @property {Record<string, string>} folds
 * @property {Record<number, Record<number, string>>} swaps By answer, and then by cell.
 * @property {import("./tracer.js").Board | null} board
 */

/**
 * @typedef {object} Mark What a button lights on the grid: an answer, or a missing word's near miss.
 * @property {HTMLButtonElement} button
 * @property {number[]} cells
 * @property {string} colour
 * @property {Record<number, string>} swaps The new letter of each cell that is swapped.
 * @property {Element | undefined} stroke Its drawing. A Boggle word has none until it is lit.
 */

/** @typedef {Mark & {word: string, letters: string}} Answer `word` is as listed, and `letters` folded. */

/** @typedef {Map<number, string>} Detour Another path for an answer: each cell, and the letters it gives. */

export class Key {
  /** @param {HTMLElement} root */
  constructor(root) {
    /** @type {Data} */
    const data = JSON.parse(root.dataset.key ?? "");
    this.rows = data.rows;
    this.cols = data.cols;
    this.folds = data.folds;
    this.tracer = data.board && new Tracer(data.board);
    /** Whether hiding covers the words themselves, and not only their places. */
    this.wordsAreSecret = root.classList.contains("secret-words");
    /** Whether there may be more answers than these. */
    this.isPartial = root.classList.contains("partial");
    this.nearMisses = marksOf(root, "#reasons", "#near-misses");
    /** @type {Answer[]} */
    this.answers = marksOf(root, "#words", "#key").map((mark, at) => ({
      ...mark,
      word: mark.button.firstElementChild?.textContent ?? "",
      letters: data.letters[at],
      swaps: data.swaps[at] ?? {},
    }));
  }

  /**
   * The letters that the solver would see in this text.
   * @param {string} text
   */
  fold(text) {
    return [...text.normalize("NFC")]
      .map((typed) => this.folds[typed] ?? typed)
      .join("")
      .normalize("NFC");
  }

  /**
   * The answers that contain these letters and can use this cell, with a detour where that needs one.
   * @param {Answer[]} answers
   * @param {string} letters
   * @param {number | null} cell
   */
  matching(answers, letters, cell) {
    /** @type {Map<Answer, Detour | null>} */
    const found = new Map();
    for (const answer of answers) {
      if (!answer.letters.includes(letters)) continue;
      if (cell === null || answer.cells.includes(cell)) {
        found.set(answer, null);
      } else {
        const detour = this.tracer?.through(cell, [...answer.letters]);
        if (detour) found.set(answer, detour);
      }
    }
    return found;
  }
}

/**
 * @param {HTMLElement} root
 * @param {string} list Where the buttons are.
 * @param {string} drawing Where their strokes are, in the same order.
 * @returns {Mark[]}
 */
function marksOf(root, list, drawing) {
  const strokes = [...find(root, drawing, Element).children];
  return [...find(root, list, Element).querySelectorAll("button")].map((button, at) => ({
    button,
    cells: (button.dataset.cells ?? "").split(" ").map(Number),
    colour: button.dataset.colour ?? "",
    swaps: {},
    stroke: strokes[at],
  }));
}
