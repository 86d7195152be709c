// Brings a key's HTML to life. Events change the viewer's state, and `#draw` makes the page agree with it.
// Cells are numbered row by row.

import { find } from "./dom.js";
import { GridPane, cellAfterKey as moveInGrid } from "./grid.js";
import { Key } from "./key.js";
import { ListPane } from "./list.js";
import { invitation, tally, verdictOn } from "./status.js";

/** @import { Answer, Detour, Mark } from "./key.js" */

/** @typedef {{isHiding: boolean, revealed: string[]}} Hints The revealed words are as they are listed. */
/** @typedef {{cells: number[], colour: string}} Stroke */
/** @typedef {{shown: Stroke[], lit: (Stroke & {swaps: Record<number, string>}) | null}} Drawing */

/**
 * @typedef {object} Listeners
 * @property {(hints: Hints) => void} [onHints] The user has changed what is hidden.
 * @property {(drawing: Drawing) => void} [onDraw] At the start, and when the drawing or `cell` changes.
 * @property {(text: string) => void} [onTyped] The filter's text has changed.
 */

export const cellAfterKey = moveInGrid;

export class Viewer {
  #key;
  #grid;
  #list;
  #controls;
  #listeners;
  #closing = new AbortController();

  // What has been chosen:
  #isHiding;
  /** @type {Set<string>} */
  #revealed = new Set();
  /** @type {number | null} */
  #cell = null;
  /** @type {Mark | null} */
  #chosen = null;
  /** @type {Mark | null} */
  #pointed = null;
  #verdict = { text: "", message: "" };

  // What is on view:
  /** @type {Map<Mark, Detour | null>} The answers and near misses that can be lit. */
  #visible = new Map();
  /** @type {Answer[]} */
  #shown = [];
  /** @type {Mark | null} */
  #lit = null;
  /** @type {number | null | undefined} It is undefined until the first drawing. */
  #drawnCell;

  /**
   * @param {HTMLElement} root The element that `viewer_html` writes.
   * @param {Listeners} listeners
   */
  constructor(root, listeners = {}) {
    const key = new Key(root);
    const closed = this.#closing.signal;
    this.root = root;
    this.#key = key;
    this.#listeners = listeners;
    this.#isHiding = root.classList.contains("hiding");
    this.#grid = new GridPane(
      root,
      key,
      (cell) => this.chooseCell(cell === this.#cell ? null : cell),
      closed,
    );
    this.#list = new ListPane(
      root,
      key,
      {
        onPoint: (mark) => this.#point(mark),
        onFocus: (mark) => this.#choose(mark),
        onPress: (mark, isTap) => this.#press(mark, isTap),
      },
      closed,
    );
    this.#controls = {
      filter: find(root, "#filter", HTMLInputElement),
      hide: find(root, "#hide", HTMLInputElement),
      reveal: find(root, "#reveal", HTMLButtonElement),
      hideAgain: find(root, "#hide-again", HTMLButtonElement),
      clear: find(root, "#clear", HTMLButtonElement),
      status: find(root, "#status", HTMLElement),
    };
    const listed = Math.max(key.answers.length, root.querySelectorAll("li.unsolved").length);
    for (const [name, value] of Object.entries({ rows: key.rows, cols: key.cols, listed })) {
      root.style.setProperty(`--${name}`, `${value}`);
    }
    find(root, "#controls", HTMLElement).hidden = false;
    this.#listen();
    this.#draw();
  }

  /** The cell whose words are listed, or null. */
  get cell() {
    return this.#cell;
  }

  /** @param {number | null} cell */
  chooseCell(cell) {
    this.#cell = cell;
    this.#chosen = null;
    this.#list.backToTop();
    this.#draw();
  }

  /**
   * Does not call `onHints`. Revealed words that this key lacks are kept, and passed back to it.
   * @param {{isHiding: boolean, revealed: readonly string[]}} hints
   */
  setHints({ isHiding, revealed }) {
    const words = new Set(revealed);
    const isSame = words.size === this.#revealed.size && revealed.every((word) => this.#revealed.has(word));
    if (isSame && isHiding === this.#isHiding) return;
    this.#isHiding = isHiding;
    this.#revealed = words;
    this.#draw();
  }

  /**
   * Shows a better verdict than the viewer's own, if the filter still has this text.
   * @param {string} text
   * @param {string} message
   */
  say(text, message) {
    const isSaid = text === this.#verdict.text && message === this.#verdict.message;
    if (isSaid || text !== this.#controls.filter.value) return;
    this.#verdict = { text, message };
    this.#draw();
  }

  close() {
    this.#closing.abort();
  }

  /** @param {Answer} answer */
  #isHidden(answer) {
    return this.#isHiding && !this.#revealed.has(answer.word);
  }

  #draw() {
    const [key, cell, isHiding] = [this.#key, this.#cell, this.#isHiding];
    const { filter, hide, reveal, hideAgain, clear, status } = this.#controls;
    const letters = key.fold(filter.value);
    const isFiltered = letters !== "" || cell !== null;
    const unhidden = key.answers.filter((answer) => !this.#isHidden(answer));
    // A hidden answer passes no filter that would tell something about it.
    const omitsHidden = isHiding && (cell !== null || (letters !== "" && key.wordsAreSecret));
    const listed = key.matching(omitsHidden ? unhidden : key.answers, letters, cell);
    const visible = [...listed].filter(([answer]) => !this.#isHidden(answer));
    const shown = key.tracer ? [] : visible.map(([answer]) => answer);

    this.root.classList.toggle("hiding", isHiding);
    this.root.classList.toggle("filtered", isFiltered);
    this.#list.show(listed, this.#revealed);
    this.#grid.show(shown, !isHiding && !isFiltered);
    this.#grid.select(cell);
    hide.checked = isHiding;
    reveal.hidden = !isHiding;
    hideAgain.hidden = !isHiding || isFiltered || unhidden.length === 0;
    clear.hidden = !isFiltered;
    const said = this.#verdict.text === filter.value ? this.#verdict.message : "";
    const verdict = letters ? `${said || verdictOn(key, filter.value)} ` : "";
    status.textContent = isFiltered
      ? verdict + tally(key, listed.size, cell, omitsHidden)
      : invitation(key, isHiding ? unhidden.length : null);

    const isChanged =
      cell !== this.#drawnCell ||
      shown.length !== this.#shown.length ||
      shown.some((answer, at) => answer !== this.#shown[at]);
    this.#visible = new Map(visible);
    for (const mark of isHiding || isFiltered ? [] : key.nearMisses) this.#visible.set(mark, null);
    this.#shown = shown;
    this.#drawnCell = cell;
    this.#drawLit(isChanged);
  }

  /** The part of drawing that is quick enough to follow the mouse. */
  #drawLit(isChanged = false) {
    const mark = [this.#pointed, this.#chosen].find((mark) => mark && this.#visible.has(mark)) ?? null;
    if (mark === this.#lit && !isChanged) return;
    this.#lit = mark;
    const detour = mark && this.#visible.get(mark);
    const lit = detour ? { ...mark, cells: [...detour.keys()], swaps: {} } : mark;
    this.#list.light(lit);
    this.#grid.light(lit);
    this.#listeners.onDraw?.({
      shown: this.#shown.map(({ cells, colour }) => ({ cells, colour })),
      lit: lit && { cells: lit.cells, colour: lit.colour, swaps: lit.swaps },
    });
  }

  /** @param {Mark | null} mark */
  #point(mark) {
    this.#pointed = mark;
    this.#drawLit();
  }

  /** @param {Mark | null} mark */
  #choose(mark) {
    this.#chosen = mark;
    this.#point(null);
  }

  /**
   * A second tap clears a word. Enter does not, as the word was lit by reaching it.
   * @param {Mark} mark
   * @param {boolean} isTap
   */
  #press(mark, isTap) {
    const answer = this.#key.answers.find((answer) => answer === mark);
    if (answer && this.#isHidden(answer)) this.#reveal(answer);
    else this.#choose(isTap && mark === this.#chosen ? null : mark);
  }

  /**
   * @param {boolean} isHiding
   * @param {string[]} revealed
   */
  #changeHints(isHiding, revealed) {
    this.setHints({ isHiding, revealed });
    this.#listeners.onHints?.({ isHiding, revealed });
  }

  /** @param {Answer} answer */
  #reveal(answer) {
    this.#choose(answer);
    this.#changeHints(true, [...this.#revealed, answer.word]);
  }

  /** Reveals a hidden answer that passes the filters: the typed word itself, if it is one. */
  #revealOne() {
    const key = this.#key;
    const { filter, status } = this.#controls;
    const letters = key.fold(filter.value);
    const hidden = key.answers.filter((answer) => this.#isHidden(answer));
    const passing = [...key.matching(hidden, letters, this.#cell).keys()];
    const answer = passing.find((answer) => answer.letters === letters) ?? passing.at(0);
    if (!answer) {
      status.textContent = hidden.length
        ? "No hidden word matches, so none was revealed."
        : "No word is hidden.";
      return;
    }
    this.#reveal(answer);
    this.#list.scrollTo(answer);
    status.textContent = `Revealed ${answer.word}: ${find(answer.button, "small", HTMLElement).textContent}`;
  }

  #hideAgain() {
    const own = new Set(this.#key.answers.map(({ word }) => word));
    this.#controls.reveal.focus(); // the button that was pressed is about to go
    this.#changeHints(
      true,
      [...this.#revealed].filter((word) => !own.has(word)),
    );
  }

  #clearFilters() {
    const { filter, clear } = this.#controls;
    const hadText = filter.value !== "";
    if (document.activeElement === clear) this.#grid.focus(); // the button is about to go
    filter.value = "";
    this.chooseCell(null);
    const focused = this.#key.answers.find(({ button }) => button === document.activeElement);
    if (focused) this.#list.scrollTo(focused);
    if (hadText) this.#listeners.onTyped?.("");
  }

  #listen() {
    const { filter, hide, reveal, hideAgain, clear } = this.#controls;
    filter.addEventListener("input", () => {
      this.#list.backToTop();
      this.#draw();
      this.#listeners.onTyped?.(filter.value);
    });
    hide.addEventListener("change", () => this.#changeHints(hide.checked, [...this.#revealed]));
    reveal.addEventListener("click", () => this.#revealOne());
    hideAgain.addEventListener("click", () => this.#hideAgain());
    clear.addEventListener("click", () => this.#clearFilters());
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.#clearFilters(), {
      signal: this.#closing.signal,
    });
  }
}
