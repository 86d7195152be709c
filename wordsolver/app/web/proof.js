import { svgElement } from "../../rendering/web/paths.js";
import { cellAfterKey } from "../../rendering/web/viewer.js";

export const byId = (id) => document.getElementById(id);
export const element = (name, properties) => Object.assign(document.createElement(name), properties);

// The grid as it was read, over its picture if it has one, with an editor for the chosen cell.
// A correction changes the puzzle in place. Cells are numbered row by row.
export class Proof {
  constructor(onChange) {
    this.onChange = onChange;
    const [proof, input] = [byId("proof"), byId("cell")];
    proof.addEventListener("click", ({ target }) => {
      const at = this.buttons.indexOf(target.closest("button"));
      if (at < 0) return;
      this.select(at);
      // A phone's keyboard would cover the other readings, which are quicker.
      (byId("readings").firstChild ?? input).focus();
    });
    proof.addEventListener("keydown", (event) => this.onKey(event));
    input.addEventListener("focus", () => input.select());
    input.addEventListener("input", () => input.value.trim() && this.correct(input.value));
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      if (event.key === "Enter") this.correct(input.value);
      this.select(this.at).focus();
    });
    byId("readings").addEventListener("click", ({ target }) => {
      if (!target.matches("button")) return;
      this.correct(target.value);
      this.nextDoubt();
    });
    byId("next-doubt").addEventListener("click", () => this.nextDoubt());
  }

  show(puzzle) {
    const [rows, cols] = [puzzle.grid.length, puzzle.grid[0].length];
    const plain = (row, col) => [puzzle.isMirrored ? cols - 1 - col : col, row];
    const points = puzzle.grid.flatMap(
      (cells, row) => puzzle.centres?.[row] ?? cells.map((_, col) => plain(row, col)),
    );
    // A tilted picture is turned until its middle row is level.
    const middle = puzzle.centres?.[rows >> 1] ?? [[0, 0]];
    const tilt = Math.atan2(middle.at(-1)[1] - middle[0][1], middle.at(-1)[0] - middle[0][0]);
    const [cos, sin] = [Math.cos(tilt), Math.sin(tilt)];
    const centres = points.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
    this.levelled = { transform: `rotate(${(-tilt * 180) / Math.PI})` };
    const span = (a, b, steps) =>
      steps && Math.hypot(centres[a][0] - centres[b][0], centres[a][1] - centres[b][1]) / steps;
    const pitch = span(0, cols - 1, cols - 1) || span(0, centres.length - 1, rows - 1) || 1;
    const margin = pitch * (puzzle.picture ? 0.8 : 0.5);
    const [[left, width], [top, height]] = [0, 1].map((axis) => {
      const along = centres.map((centre) => centre[axis]).sort((a, b) => a - b);
      return [along[0] - margin, along.at(-1) - along[0] + 2 * margin];
    });
    Object.assign(this, { puzzle, rows, cols, centres, pitch, at: 0 });

    this.strokes = svgElement("g", this.levelled);
    const backdrop = svgElement("svg", {
      viewBox: [left, top, width, height].join(" "),
      "aria-hidden": true,
    });
    backdrop.append(...this.picture(), this.strokes);
    this.buttons = centres.map(([x, y]) => {
      const button = element("button", { tabIndex: -1 });
      Object.assign(button.style, {
        left: `${((x - left) / width) * 100}%`,
        top: `${((y - top) / height) * 100}%`,
      });
      button.append(element("span"));
      return button;
    });
    const proof = byId("proof");
    proof.className = puzzle.picture ? "pictured" : "plain";
    proof.style.setProperty("--across", width / pitch);
    proof.style.setProperty("--down", height / pitch);
    proof.replaceChildren(backdrop, ...this.buttons);
    byId("close-up").replaceChildren(...this.picture());
    byId("close-up").toggleAttribute("hidden", !puzzle.picture);
    this.buttons.forEach((_, at) => this.label(at));
    this.select(puzzle.doubts.length ? this.numberOf(puzzle.doubts[0]) : 0);
  }

  picture() {
    const { picture, size } = this.puzzle;
    return picture
      ? [svgElement("image", { href: picture, width: size[0], height: size[1], ...this.levelled })]
      : [];
  }

  numberOf({ row, col }) {
    return row * this.cols + col;
  }

  // A cell's text, its name, and the reader's doubt of it if there is one.
  about(at) {
    const [row, col] = [Math.floor(at / this.cols), at % this.cols];
    const doubt = this.puzzle.doubts.find((doubt) => this.numberOf(doubt) === at);
    return { row, col, doubt, text: this.puzzle.grid[row][col], name: `Row ${row + 1}, column ${col + 1}` };
  }

  label(at) {
    const { text, name, doubt } = this.about(at);
    const button = this.buttons[at];
    button.firstChild.textContent = text;
    button.setAttribute("aria-label", `${name}: ${text || "empty"}${doubt ? ", unsure" : ""}`);
    button.classList.toggle("unsure", Boolean(doubt));
    button.classList.toggle("long", text.length > 2);
  }

  select(at) {
    const { text, name, doubt } = this.about(at);
    const [before, button] = [this.buttons[this.at], this.buttons[at]];
    before.classList.remove("chosen");
    before.tabIndex = -1;
    button.classList.add("chosen");
    button.tabIndex = 0;
    this.at = at;
    const [x, y] = this.centres[at].map((middle) => middle - 0.6 * this.pitch);
    byId("close-up").setAttribute("viewBox", [x, y, 1.2 * this.pitch, 1.2 * this.pitch].join(" "));
    byId("cell-name").textContent = name;
    byId("cell").value = text;
    const readings = doubt ? [text, ...doubt.others.slice(0, 2)] : [];
    byId("readings").replaceChildren(
      ...readings.map((value) => element("button", { value, textContent: value || "none" })),
    );
    byId("next-doubt").hidden = this.puzzle.doubts.length <= Number(Boolean(doubt));
    return button;
  }

  // A letter takes the grid's case, whichever was typed.
  correct(typed) {
    const { row, col, text } = this.about(this.at);
    const isCapitals = text !== text.toLowerCase() && text === text.toUpperCase();
    const cell = typed.trim();
    this.puzzle.grid[row][col] =
      isCapitals && cell.toUpperCase().length === cell.length ? cell.toUpperCase() : cell;
    this.puzzle.doubts = this.puzzle.doubts.filter((doubt) => this.numberOf(doubt) !== this.at);
    this.buttons[this.at].classList.add("corrected");
    this.label(this.at);
    byId("readings").replaceChildren();
    this.onChange();
  }

  nextDoubt() {
    const cells = this.puzzle.doubts.map((doubt) => this.numberOf(doubt));
    const button = this.select(cells.find((at) => at > this.at) ?? cells[0] ?? this.at);
    button.scrollIntoView({ block: "nearest", inline: "nearest" });
    (byId("readings").firstChild ?? button).focus();
  }

  onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = cellAfterKey(event.key, this.at, this, this.puzzle.isMirrored);
    if (next === undefined && !/^\S$/u.test(event.key)) return;
    event.preventDefault();
    if (next === undefined) this.correct(event.key);
    this.select(next ?? this.at).focus();
  }
}
