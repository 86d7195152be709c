// The viewer's grid: its cells, the strokes under them, and the keys that move about it.

import { find, targetOf } from "./dom.js";
import { drawPath } from "./paths.js";

/** @import { Key, Mark } from "./key.js" */

export class GridPane {
  /**
   * @param {HTMLElement} root
   * @param {Key} key
   * @param {(cell: number) => void} onChoose
   * @param {AbortSignal} closed
   */
  constructor(root, key, onChoose, closed) {
    this.key = key;
    this.figure = find(root, "figure", HTMLElement);
    this.frame = find(root, "#frame", HTMLElement);
    this.board = find(root, "#board", HTMLElement);
    this.excerpt = find(root, "#excerpt", SVGSVGElement);
    this.lightLayer = find(root, "#light", SVGSVGElement);
    this.cells = [...this.board.querySelectorAll("td")];
    this.isMirrored = this.figure.dir === "rtl";
    this.tabStop = 0;
    this.cells[0].tabIndex = 0;
    this.#listen(onChoose);
    this.#watchSize(closed);
  }

  /**
   * Draws these answers and no others. Copying their strokes is far quicker than hiding each of the rest.
   * @param {Mark[]} marks
   * @param {boolean} isWholeKey
   */
  show(marks, isWholeKey) {
    this.board.classList.toggle("excerpted", !isWholeKey);
    const strokes = isWholeKey ? [] : marks.flatMap(({ stroke }) => stroke?.cloneNode(true) ?? []);
    this.excerpt.replaceChildren(...strokes);
  }

  /** @param {number | null} cell */
  select(cell) {
    this.board.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    if (cell !== null) this.cells[cell].setAttribute("aria-selected", "true");
  }

  /** @param {Mark | null} mark */
  light(mark) {
    this.board.classList.toggle("faded", mark !== null);
    this.lightLayer.replaceChildren();
    for (const cell of this.board.querySelectorAll("[data-swap]")) cell.removeAttribute("data-swap");
    if (!mark) return;
    const { cells, stroke, swaps } = mark;
    this.lightLayer.append(...(stroke ? [stroke.cloneNode(true)] : this.#trail(cells)));
    for (const cell of cells) if (swaps[cell]) this.cells[cell].dataset.swap = swaps[cell];
    // The start comes last, so it is what stays in view if the whole word cannot.
    for (const cell of [cells[cells.length - 1], cells[0]]) this.#scrollTo(this.cells[cell]);
  }

  /** The grid is one stop for the Tab key, and the arrow keys move within it. */
  focus(cell = this.tabStop) {
    this.cells[cell].tabIndex = 0;
    this.cells[cell].focus({ preventScroll: cell === this.tabStop });
    if (cell !== this.tabStop) this.cells[this.tabStop].removeAttribute("tabindex");
    this.tabStop = cell;
  }

  /** @param {number[]} cells */
  #trail(cells) {
    const { cols } = this.key;
    const pitch = this.lightLayer.viewBox.baseVal.width / cols;
    const centres = cells.map((cell) => {
      const across = this.isMirrored ? cols - 1 - (cell % cols) : cell % cols;
      return [across, Math.floor(cell / cols)].map((at) => (at + 0.5) * pitch);
    });
    return drawPath(centres, pitch);
  }

  /**
   * Unlike scrollIntoView, this never moves the page itself from under the pointer.
   * @param {Element} cell
   */
  #scrollTo(cell) {
    const [box, view] = [cell.getBoundingClientRect(), this.frame.getBoundingClientRect()];
    /** @type {(low: number, high: number) => number} */
    const beyond = (low, high) => Math.min(low - 2 * box.width, 0) || Math.max(high + 2 * box.width, 0);
    this.frame.scrollBy(
      beyond(box.left - view.left, box.right - view.right),
      beyond(box.top - view.top, box.bottom - view.bottom),
    );
  }

  /** @param {(cell: number) => void} onChoose */
  #listen(onChoose) {
    this.board.addEventListener("click", (event) => {
      const cell = targetOf(event, "td");
      if (!(cell instanceof HTMLTableCellElement)) return;
      this.focus(this.cells.indexOf(cell));
      onChoose(this.tabStop);
    });
    this.board.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const next = cellAfterKey(event.key, this.tabStop, this.key, this.isMirrored);
      if (next !== undefined) this.focus(next);
      else if (event.key === "Enter" || event.key === " ") onChoose(this.tabStop);
      else return;
      event.preventDefault();
    });
  }

  /**
   * The caption says so when the grid does not fit.
   * @param {AbortSignal} closed
   */
  #watchSize(closed) {
    const { figure, frame, key } = this;
    const caption = find(figure, "figcaption", HTMLElement);
    const resized = new ResizeObserver(() => {
      const unseen = [
        frame.scrollHeight > figure.clientHeight + 1 && `${key.rows} rows`,
        frame.scrollWidth > figure.clientWidth + 1 && `${key.cols} columns`,
      ].filter(Boolean);
      caption.hidden = unseen.length === 0;
      caption.textContent = `Scroll the grid to see all ${unseen.join(" and ")}.`;
    });
    resized.observe(figure);
    closed.addEventListener("abort", () => resized.disconnect());
  }
}

/**
 * The cell that a key moves to from `at`, or undefined if the key does not move.
 * @param {string} key
 * @param {number} at
 * @param {{rows: number, cols: number}} shape
 * @param {boolean} isMirrored
 * @returns {number | undefined}
 */
export function cellAfterKey(key, at, { rows, cols }, isMirrored) {
  const first = at - (at % cols);
  const [back, on] = [Math.max(at - 1, first), Math.min(at + 1, first + cols - 1)];
  return {
    ArrowLeft: isMirrored ? on : back,
    ArrowRight: isMirrored ? back : on,
    ArrowUp: at >= cols ? at - cols : at,
    ArrowDown: at + cols < rows * cols ? at + cols : at,
    Home: first,
    End: first + cols - 1,
  }[key];
}
