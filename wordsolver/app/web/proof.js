// Draws the grid as it was read, over its picture if it has one. Cells are numbered row by row.

/** @import { Drawing, Stroke } from "../../rendering/web/viewer.js" */
/** @import { Point, Puzzle } from "./state.js" */
import { svgElement } from "../../rendering/web/paths.js";
import { cellOf, partsOf } from "./cells.js";
import { byId, element, isStale, put } from "./dom.js";

/** @type {{ centres: Point[], pitch: number, cols: number, buttons: HTMLElement[], strokes: Element }} */
let drawn = { centres: [], pitch: 1, cols: 1, buttons: [], strokes: svgElement("g", {}) };

/** @param {number} at */
export const buttonAt = (at) => drawn.buttons[at];

/** @param {Element} target */
export const cellUnder = (target) =>
  drawn.buttons.indexOf(/** @type {HTMLElement} */ (target.closest("button")));

/** @param {Puzzle} puzzle @param {number} chosen */
export function drawProof(puzzle, chosen) {
  const { id, grid, doubts, centres, isMirrored } = puzzle;
  const proof = byId("proof");
  const isNew = isStale(proof, id, centres, isMirrored, grid.length, grid[0]?.length);
  if (isNew) layOut(puzzle);
  if (isStale(byId("proof-frame"), drawn, grid, doubts)) {
    for (const [at, button] of drawn.buttons.entries()) label(button, puzzle, at);
  }
  const [before, button] = [proof.querySelector(".chosen"), drawn.buttons[chosen]];
  if (before !== button) {
    before?.classList.remove("chosen");
    before?.setAttribute("tabindex", "-1");
    button?.classList.add("chosen");
    button?.setAttribute("tabindex", "0");
  }
  const [x, y] = (drawn.centres[chosen] ?? [0, 0]).map((middle) => middle - 0.6 * drawn.pitch);
  byId("close-up").setAttribute("viewBox", [x, y, 1.2 * drawn.pitch, 1.2 * drawn.pitch].join(" "));
}

/** @param {Puzzle} puzzle */
function layOut({ grid, centres: places, picture, size, isMirrored }) {
  const [rows, cols] = [grid.length, grid[0]?.length ?? 1];
  /** @param {number} row @param {number} col @returns {Point} */
  const plain = (row, col) => [isMirrored ? cols - 1 - col : col, row];
  const points = places?.flat() ?? grid.flatMap((cells, row) => cells.map((_, col) => plain(row, col)));
  // A tilted picture is turned until its middle row is level.
  const middle = places?.[rows >> 1] ?? [];
  const [[startX, startY], [endX, endY]] = [middle[0] ?? [0, 0], middle.at(-1) ?? [0, 0]];
  const tilt = Math.atan2(endY - startY, endX - startX);
  const [cos, sin] = [Math.cos(tilt), Math.sin(tilt)];
  /** @type {Point[]} */
  const centres = points.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
  const span = (/** @type {number} */ last, /** @type {number} */ steps) => {
    const [[x, y], [lastX, lastY]] = [centres[0] ?? [0, 0], centres[last] ?? [0, 0]];
    return steps && Math.hypot(lastX - x, lastY - y) / steps;
  };
  const pitch = span(cols - 1, cols - 1) || span(centres.length - 1, rows - 1) || 1;
  const margin = pitch * (picture ? 0.7 : 0.5);
  const extent = (/** @type {0 | 1} */ axis) => {
    const along = centres.map((centre) => centre[axis]).sort((a, b) => a - b);
    const [low = 0, high = 0] = [along[0], along.at(-1)];
    return { start: low - margin, length: high - low + 2 * margin };
  };
  const [across, down] = [extent(0), extent(1)];

  const transform = `rotate(${(-tilt * 180) / Math.PI})`;
  const image = () =>
    picture && size
      ? [svgElement("image", { href: picture, width: size[0], height: size[1], transform })]
      : [];
  const viewBox = [across.start, down.start, across.length, down.length].join(" ");
  const backdrop = svgElement("svg", { viewBox, "aria-hidden": "true" });
  const buttons = centres.map(([x, y]) => {
    const button = element("button", { tabIndex: -1 }, element("span"));
    button.style.left = `${((x - across.start) / across.length) * 100}%`;
    button.style.top = `${((y - down.start) / down.length) * 100}%`;
    return button;
  });
  drawn = { centres, pitch, cols, buttons, strokes: svgElement("g", { id: "strokes" }) };
  backdrop.append(...image(), drawn.strokes);
  const proof = byId("proof");
  proof.className = picture ? "pictured" : "plain";
  byId("proof-frame").style.setProperty("--across", `${across.length / pitch}`);
  byId("proof-frame").style.setProperty("--down", `${down.length / pitch}`);
  proof.replaceChildren(backdrop, ...buttons);
  byId("close-up").replaceChildren(...image());
  byId("close-up").toggleAttribute("hidden", !picture);
}

/** @param {HTMLElement} button @param {Puzzle} puzzle @param {number} at */
function label(button, puzzle, at) {
  const { row, col, text, name, doubt } = cellOf(puzzle, at);
  const { letters, extras } = partsOf(text);
  const shown = [letters, ...extras].join(" ");
  put(/** @type {Element} */ (button.firstChild), { textContent: shown });
  button.setAttribute("aria-label", `${name}: ${shown || "empty"}${doubt ? ", unsure" : ""}`);
  button.classList.toggle("unsure", Boolean(doubt));
  button.classList.toggle("long", shown.length > 2);
  button.classList.toggle("corrected", (puzzle.asRead?.[row]?.[col] ?? text) !== text);
}

/** @param {Drawing} answers Draws them on the grid. The others fade if one is lit. */
export function drawAnswers({ shown, lit }) {
  const { pitch, centres, strokes } = drawn;
  const others = shown.map((each) => line(each, 0.68, lit ? 0.12 : 0.35));
  strokes.replaceChildren(...others);
  if (!lit) return;
  const isBent = shown.length === 0;
  const [cx, cy] = centres[lit.cells[0] ?? 0] ?? [0, 0];
  const ring = { cx, cy, r: 0.45 * pitch, fill: "none", stroke: lit.colour, "stroke-width": 0.1 * pitch };
  const light = svgElement("g", { id: "lit" });
  light.append(line(lit, isBent ? 0.25 : 0.74, 0.6), svgElement("circle", ring));
  for (const [cell, letter] of Object.entries(lit.swaps)) {
    const [x, y] = centres[Number(cell)] ?? [0, 0];
    const swapped = svgElement("text", { x, y, "font-size": 0.55 * pitch }, letter.toUpperCase());
    light.append(svgElement("circle", { cx: x, cy: y, r: 0.38 * pitch, fill: "#000" }), swapped);
  }
  strokes.append(light);
}

/** @param {Stroke} stroke @param {number} width in cells @param {number} opacity */
function line({ cells, colour }, width, opacity) {
  const { centres, cols, pitch } = drawn;
  const steps = cells.map((cell, at) => {
    const before = cells[at - 1] ?? -2 * cols;
    // A word that wraps goes on at the other edge.
    const isNext = Math.abs((cell % cols) - (before % cols)) <= 1 && Math.abs(cell - before) <= cols + 1;
    return `${at && isNext ? "L" : `M${centres[cell]}L`}${centres[cell]}`;
  });
  return svgElement("path", {
    d: steps.join(""),
    fill: "none",
    stroke: colour,
    "stroke-width": width * pitch,
    opacity,
  });
}
