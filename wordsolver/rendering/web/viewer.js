// @ts-nocheck
import { drawPath, Tracer } from "./paths.js";

// Brings a key's HTML to life. Events change the viewer's state; `refilter` and `relight` make the page agree.
export class Viewer {
  static BATCH = 480; // words are laid out this many at a time

  // Enough for a key that is only printed.
  static prepare(root, isHiding) {
    const { rows, cols, letters } = JSON.parse(root.dataset.key);
    const listed = Math.max(letters.length, root.querySelectorAll("li.unsolved").length);
    for (const [name, value] of Object.entries({ rows, cols, listed }))
      root.style.setProperty(`--${name}`, value);
    root.classList.toggle("hiding", isHiding);
    return root;
  }

  // `revealed` names the words that stay in sight while the answers are hidden.
  constructor(root, { isHiding = false, revealed = [], onHide = () => {} }) {
    const data = JSON.parse(root.dataset.key);
    const ids = "frame board grid words more key excerpt light filter hide reveal clear status controls";
    this.parts = Object.fromEntries(ids.split(" ").map((id) => [id, root.querySelector(`#${id}`)]));
    Object.assign(this, {
      root: Viewer.prepare(root, isHiding),
      data,
      onHide,
      closing: new AbortController(),
    });
    this.cells = [...this.parts.grid.querySelectorAll("td")];
    this.tracer = data.board && new Tracer(data.board);
    this.isMirrored = root.querySelector("figure").dir === "rtl";
    this.wordsAreSecret = !root.classList.contains("search");
    const strokes = [...this.parts.key.children];
    this.words = [...this.parts.words.querySelectorAll("button")].map((button, at) => ({
      button,
      stroke: strokes[at],
      letters: data.letters[at],
      path: button.dataset.cells.split(" ").map(Number),
      swaps: data.swaps[at] ?? {},
      wildcards: button.querySelector(".wild")?.textContent ?? "",
      detour: null, // another path, which goes through the chosen cell
      isListed: true,
      isRevealed: false,
    }));
    this.wordOf = new Map(this.words.map((word) => [word.button, word]));
    Object.assign(this, {
      cell: null,
      pointed: null,
      chosen: null,
      lit: null,
      tabStop: 0,
      laidOut: Viewer.BATCH,
    });

    for (const word of this.words) if (revealed.includes(word.letters)) this.setRevealed(word, true);
    this.cells[0].tabIndex = 0;
    this.parts.controls.hidden = false;
    this.parts.hide.checked = isHiding;
    this.parts.clear.textContent = `Show all ${this.words.length.toLocaleString("en")} words`;
    this.listenToGrid();
    this.listenToWords();
    this.listenToControls();
    this.watchSizes();
    this.refilter();
  }

  close() {
    this.closing.abort();
  }

  get isHiding() {
    return this.parts.hide.checked;
  }

  get revealed() {
    return this.words.filter((word) => word.isRevealed).map((word) => word.letters);
  }

  isHidden(word) {
    return this.isHiding && !word.isRevealed;
  }

  // The solver's own folding, by its table.
  fold(text) {
    return [...text.normalize("NFC")]
      .map((typed) => this.data.folds[typed] ?? typed)
      .join("")
      .normalize("NFC");
  }

  // A hidden answer passes no filter that would tell something about it.
  passes(word, wanted) {
    word.detour = null;
    if (wanted && (!word.letters.includes(wanted) || (this.wordsAreSecret && this.isHidden(word))))
      return false;
    if (this.cell === null) return true;
    if (this.isHidden(word)) return false;
    if (word.path.includes(this.cell)) return true;
    word.detour = this.tracer?.through(this.cell, [...word.letters]) ?? null;
    return word.detour !== null;
  }

  // A detour may use other wildcards than the word's own path, and where tiles score it may be worth less.
  noteDetour(word) {
    let text = word.wildcards;
    if (word.detour) {
      const taken = [...word.detour].filter(([cell]) => this.tracer.isWild(cell)).map(([, letter]) => letter);
      text = `${this.data.board.pathsScore ? "at best " : ""}${taken.length ? `?=${taken}` : ""}`.trim();
    }
    let note = word.button.querySelector(".wild");
    if (text && !note) {
      note = Object.assign(document.createElement("span"), { className: "secret wild" });
      word.button.lastChild.append(" ", note);
    }
    if (note) note.textContent = text;
    word.button.classList.toggle("detoured", word.detour !== null);
  }

  refilter() {
    const { filter, clear, status, reveal } = this.parts;
    const wanted = this.fold(filter.value);
    for (const word of this.words) {
      const before = word.detour;
      const isListed = this.passes(word, wanted);
      if (before || word.detour) this.noteDetour(word);
      if (isListed !== word.isListed) word.button.parentNode.hidden = !isListed;
      word.isListed = isListed;
    }
    this.layOut(this.laidOut);
    this.redrawStrokes();
    const isFiltered = wanted !== "" || this.cell !== null;
    clear.hidden = !isFiltered;
    reveal.hidden = !this.isHiding;
    status.textContent = this.describe(isFiltered);
    status.classList.toggle("idle", !isFiltered);
    this.relight();
  }

  // The word that has the focus is always laid out, or it would lose it.
  layOut(count) {
    const listed = this.words.filter((word) => word.isListed);
    this.laidOut = Math.max(count, listed.indexOf(this.wordOf.get(document.activeElement)) + 1);
    for (const [at, word] of listed.entries())
      word.button.parentNode.classList.toggle("later", at >= this.laidOut);
    this.parts.more.hidden = listed.length <= this.laidOut;
  }

  // Copying the strokes that remain is far quicker than hiding each of the others.
  redrawStrokes() {
    if (this.tracer) return;
    const drawn = this.words.filter((word) => word.isListed && !this.isHidden(word));
    const isExcerpt = this.isHiding || drawn.length < this.words.length;
    this.parts.board.classList.toggle("excerpted", isExcerpt);
    this.parts.excerpt.replaceChildren(
      ...(isExcerpt ? drawn.map((word) => word.stroke.cloneNode(true)) : []),
    );
  }

  startListAgain() {
    this.laidOut = Viewer.BATCH;
    this.parts.words.parentNode.scrollTop = 0;
    this.refilter();
  }

  describe(isFiltered) {
    const { words, cell, data } = this;
    const share = (test) =>
      [words.filter(test), words].map(({ length }) => length.toLocaleString("en")).join(" of ");
    if (!isFiltered) {
      return this.isHiding
        ? `${share((word) => word.isRevealed)} revealed. Choose a word to reveal it.`
        : "Choose a word to see it, or a cell to list its words.";
    }
    const through =
      cell === null
        ? ""
        : ` through row ${Math.floor(cell / data.cols) + 1}, column ${(cell % data.cols) + 1}`;
    const isPartial = this.isHiding && (this.wordsAreSecret || cell !== null);
    return share((word) => word.isListed) + through + (isPartial ? ", leaving out hidden answers" : "");
  }

  relight() {
    const { board, light } = this.parts;
    const word = [this.pointed, this.chosen].find((word) => word?.isListed && !this.isHidden(word)) ?? null;
    this.lit?.button.classList.remove("lit");
    this.lit = word;
    board.classList.toggle("faded", word !== null);
    light.replaceChildren();
    if (!word) return;
    word.button.classList.add("lit");
    const path = word.detour ? [...word.detour.keys()] : word.path;
    light.append(
      ...(word.stroke ? [word.stroke.cloneNode(true)] : this.trail(path, word.detour ? {} : word.swaps)),
    );
    // The start comes last, so it is what stays in view if the whole word cannot.
    for (const cell of [path.at(-1), path[0]]) this.scrollToCell(this.cells[cell]);
  }

  trail(path, swaps) {
    const { cols } = this.data;
    const pitch = this.parts.light.viewBox.baseVal.width / cols;
    const centre = (cell) => {
      const across = this.isMirrored ? cols - 1 - (cell % cols) : cell % cols;
      return [across, Math.floor(cell / cols)].map((at) => (at + 0.5) * pitch);
    };
    return drawPath(
      path.map(centre),
      path.map((cell) => swaps[cell]),
      pitch,
    );
  }

  // Unlike scrollIntoView, this never moves the page itself from under the pointer.
  scrollToCell(cell) {
    const [box, view] = [cell.getBoundingClientRect(), this.parts.frame.getBoundingClientRect()];
    const beyond = (low, high) => Math.min(low - 2 * box.width, 0) || Math.max(high + 2 * box.width, 0);
    this.parts.frame.scrollBy(
      beyond(box.left - view.left, box.right - view.right),
      beyond(box.top - view.top, box.bottom - view.bottom),
    );
  }

  setRevealed(word, isRevealed) {
    word.isRevealed = isRevealed;
    word.button.classList.toggle("revealed", isRevealed);
  }

  setHiding(isHiding) {
    if (isHiding === this.root.classList.contains("hiding")) return;
    for (const word of this.words) if (word.isRevealed) this.setRevealed(word, false);
    this.parts.hide.checked = isHiding;
    this.root.classList.toggle("hiding", isHiding);
    this.refilter();
  }

  revealOne() {
    const hidden = this.words.filter((word) => this.isHidden(word));
    const word = hidden.find(({ isListed }) => isListed) ?? hidden[0];
    if (!word) return;
    if (!word.isListed) this.clearFilters();
    this.setRevealed(word, true);
    this.chosen = word;
    this.laidOut = Math.max(this.laidOut, this.words.filter(({ isListed }) => isListed).indexOf(word) + 1);
    this.refilter();
    this.parts.status.textContent = `Revealed ${word.button.textContent}`;
    word.button.scrollIntoView({ block: "nearest" });
  }

  chooseCell(cell) {
    this.cells[this.cell]?.removeAttribute("aria-selected");
    this.cells[cell]?.setAttribute("aria-selected", "true");
    Object.assign(this, { cell, chosen: null });
    this.startListAgain();
  }

  clearFilters() {
    // The button is about to go, and the focus must not go with it.
    if (document.activeElement === this.parts.clear) this.cells[this.tabStop].focus({ preventScroll: true });
    this.parts.filter.value = "";
    this.chooseCell(null);
    if (this.wordOf.has(document.activeElement)) document.activeElement.scrollIntoView({ block: "nearest" });
  }

  // The grid is one stop for the Tab key, and the arrow keys move within it.
  focusCell(cell) {
    this.cells[cell].tabIndex = 0;
    this.cells[cell].focus();
    if (cell !== this.tabStop) this.cells[this.tabStop].removeAttribute("tabindex");
    this.tabStop = cell;
  }

  listenToGrid() {
    const toggle = (cell) => {
      this.focusCell(cell);
      this.chooseCell(cell === this.cell ? null : cell);
    };
    this.parts.grid.addEventListener("click", ({ target }) => {
      if (target.closest("td")) toggle(this.cells.indexOf(target.closest("td")));
    });
    this.parts.grid.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const next = cellAfterKey(event.key, this.tabStop, this.data, this.isMirrored);
      if (next !== undefined) this.focusCell(next);
      else if (event.key === "Enter" || event.key === " ") toggle(this.tabStop);
      else return;
      event.preventDefault();
    });
  }

  listenToWords() {
    const list = this.parts.words;
    const wordAt = (event) => this.wordOf.get(event.target.closest("button")) ?? null;
    const point = (word) => {
      if (word === this.pointed) return;
      this.pointed = word;
      this.relight();
    };
    // Not pointerover, which also fires when the list scrolls under a resting mouse.
    list.addEventListener("pointermove", (event) =>
      point(event.pointerType === "touch" ? null : wordAt(event)),
    );
    list.addEventListener("pointerleave", () => point(null));
    list.addEventListener("focusin", (event) => {
      // A tap gives the focus too, but it is the click that follows which chooses or clears.
      if (!event.target.matches(":focus-visible")) return;
      Object.assign(this, { chosen: wordAt(event), pointed: null });
      this.relight();
    });
    list.addEventListener("click", (event) => {
      const word = wordAt(event);
      const reveals = word !== null && this.isHidden(word);
      Object.assign(this, { chosen: word === this.chosen && !reveals ? null : word, pointed: null });
      if (!reveals) return this.relight();
      this.setRevealed(word, true);
      this.refilter();
    });
  }

  listenToControls() {
    const { filter, hide, reveal, clear, more } = this.parts;
    filter.addEventListener("input", () => this.startListAgain());
    reveal.addEventListener("click", () => this.revealOne());
    clear.addEventListener("click", () => this.clearFilters());
    more.addEventListener("click", () => this.layOut(this.laidOut + Viewer.BATCH));
    hide.addEventListener("change", () => {
      this.setHiding(hide.checked);
      this.onHide(hide.checked);
    });
    const onKey = (event) => event.key === "Escape" && this.clearFilters();
    document.addEventListener("keydown", onKey, { signal: this.closing.signal });
  }

  watchSizes() {
    const { frame, board, more, words } = this.parts;
    // Scrolling or tabbing near the end lays out more. The button is for screen readers, which may do neither.
    const nearEnd = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && more.click(), {
      root: words.parentNode,
      rootMargin: "400px",
    });
    nearEnd.observe(more);

    const caption = this.root.querySelector("figcaption");
    const resized = new ResizeObserver(() => {
      const unseen = [
        frame.scrollHeight > frame.clientHeight + 1 && `${this.data.rows} rows`,
        frame.scrollWidth > frame.clientWidth + 1 && `${this.data.cols} columns`,
      ].filter(Boolean);
      caption.hidden = unseen.length === 0;
      caption.textContent = `Scroll the grid to see all ${unseen.join(" and ")}.`;
    });
    for (const part of [frame, board]) resized.observe(part);
    this.closing.signal.addEventListener("abort", () => {
      nearEnd.disconnect();
      resized.disconnect();
    });
  }
}

// The cell that a key moves to from `at`, or undefined if the key does not move.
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
