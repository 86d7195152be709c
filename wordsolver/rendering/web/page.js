"use strict";

// The page's behaviour. Events change `state`; `refilter` and `relight` make the page agree with it.

const byId = (id) => document.getElementById(id);
const [frame, board, grid, list, more] = ["frame", "board", "grid", "words", "more"].map(byId);
const [key, excerpt, light] = ["key", "excerpt", "light"].map(byId); // all strokes, some, and the lit one
const [filter, hide, reveal, clear, statusLine] = ["filter", "hide", "reveal", "clear", "status"].map(byId);

const BATCH = 480; // words are laid out this many at a time

const cells = [...grid.querySelectorAll("td")];
const rows = grid.rows.length;
const cols = cells.length / rows;
const { rules } = document.body.dataset;
const tracer = rules ? new Tracer(rows, cols, JSON.parse(rules)) : null;

const plain = (text) => text.normalize("NFD").toLowerCase().replace(/[\u0300-\u036f\s'’.-]/g, "");

const strokes = [...key.children];
const words = [...list.querySelectorAll("button")].map((button, index) => {
  const wild = button.querySelector(".wild");
  return {
    button,
    stroke: strokes[index],
    text: plain(button.firstChild.textContent),
    path: button.dataset.cells.split(" ").map(Number),
    letters: tracer && [...JSON.parse(`"${button.dataset.letters}"`)],
    wildcards: wild?.textContent ?? "",
    detour: null, // another path, which goes through the chosen cell
    listed: true,
    revealed: false,
  };
});
const wordOf = new Map(words.map((word) => [word.button, word]));

const state = { cell: null, pointed: null, chosen: null, lit: null, tabStop: 0, laidOut: BATCH };

const isHidden = (word) => hide.checked && !word.revealed;

// A hidden answer passes no filter that would tell something about it.
function passes(word, wanted) {
  word.detour = null;
  if (wanted && (!word.text.includes(wanted) || (tracer && isHidden(word)))) return false;
  if (state.cell === null) return true;
  if (isHidden(word)) return false;
  if (word.path.includes(state.cell)) return true;
  word.detour = tracer?.through(state.cell, word.letters) ?? null;
  return word.detour !== null;
}

// A detour may use other wildcards than the word's own path.
function noteWildcards(word) {
  let text = word.wildcards;
  if (word.detour) {
    const taken = [...word.detour].filter(([cell]) => !tracer.readings[cell]).map(([, letter]) => letter);
    text = taken.length ? `?=${taken}` : "";
  }
  let note = word.button.querySelector(".wild");
  if (text && !note) {
    note = Object.assign(document.createElement("span"), { className: "secret wild" });
    word.button.lastChild.append(" ", note);
  }
  if (note) note.textContent = text;
}

function refilter() {
  const wanted = plain(filter.value);
  for (const word of words) {
    const before = word.detour;
    const listed = passes(word, wanted);
    if (before || word.detour) noteWildcards(word);
    if (listed !== word.listed) word.button.parentNode.hidden = !listed;
    word.listed = listed;
  }
  layOut(state.laidOut);
  redrawStrokes();
  const isFiltered = wanted !== "" || state.cell !== null;
  clear.hidden = !isFiltered;
  statusLine.textContent = describe(isFiltered);
  statusLine.classList.toggle("idle", !isFiltered);
  relight();
}

function layOut(count) {
  state.laidOut = count;
  const listed = words.filter((word) => word.listed);
  listed.forEach((word, at) => word.button.parentNode.classList.toggle("later", at >= count));
  more.hidden = listed.length <= count;
}

// Copying the few strokes that remain is far quicker than hiding each of the others.
function redrawStrokes() {
  if (tracer) return;
  const drawn = words.filter((word) => word.listed && !isHidden(word));
  const isExcerpt = hide.checked || drawn.length < Math.min(words.length, BATCH);
  board.classList.toggle("excerpted", isExcerpt);
  excerpt.replaceChildren(...(isExcerpt ? drawn.map((word) => word.stroke.cloneNode(true)) : []));
}

function startListAgain() {
  state.laidOut = BATCH;
  list.parentNode.scrollTop = 0;
  refilter();
}

function describe(isFiltered) {
  const share = (test) =>
    [words.filter(test), words].map(({ length }) => length.toLocaleString("en")).join(" of ");
  if (!isFiltered) {
    return hide.checked
      ? `${share((word) => word.revealed)} revealed. Choose a word to reveal it.`
      : "Choose a word to see it, or a cell to list its words.";
  }
  const { cell } = state;
  const through =
    cell === null ? "" : ` through row ${Math.floor(cell / cols) + 1}, column ${(cell % cols) + 1}`;
  const unsearched = hide.checked && (tracer || cell !== null) ? ", leaving out hidden answers" : "";
  return share((word) => word.listed) + through + unsearched;
}

function relight() {
  const word = [state.pointed, state.chosen].find((word) => word?.listed && !isHidden(word)) ?? null;
  state.lit?.button.classList.remove("lit");
  state.lit = word;
  board.classList.toggle("faded", word !== null);
  light.replaceChildren();
  if (!word) return;
  word.button.classList.add("lit");
  const path = word.detour ? [...word.detour.keys()] : word.path;
  if (tracer) light.innerHTML = pathMarkup(path, cols, light.viewBox.baseVal.width / cols);
  else light.append(word.stroke.cloneNode(true));
  // The start comes last, so it is what stays in view if the whole word cannot.
  for (const cell of [path.at(-1), path[0]]) scrollToCell(cells[cell]);
}

// Unlike scrollIntoView, this never moves the page itself from under the pointer.
function scrollToCell(cell) {
  const [box, view] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
  const beyond = (low, high) => Math.min(low - 2 * box.width, 0) || Math.max(high + 2 * box.width, 0);
  frame.scrollBy(
    beyond(box.left - view.left, box.right - view.right),
    beyond(box.top - view.top, box.bottom - view.bottom),
  );
}

function setRevealed(word, revealed) {
  word.revealed = revealed;
  word.button.classList.toggle("revealed", revealed);
}

function setHiding() {
  for (const word of words) if (word.revealed) setRevealed(word, false);
  document.body.classList.toggle("hiding", hide.checked);
  reveal.hidden = !hide.checked;
  refilter();
}

function chooseCell(cell) {
  cells[state.cell]?.removeAttribute("aria-selected");
  cells[cell]?.setAttribute("aria-selected", "true");
  Object.assign(state, { cell, chosen: null });
  startListAgain();
}

function clearFilters() {
  filter.value = "";
  chooseCell(null);
}

// The grid is one stop for the Tab key, and the arrow keys move within it.
function focusCell(cell) {
  cells[state.tabStop].removeAttribute("tabindex");
  state.tabStop = cell;
  cells[cell].tabIndex = 0;
  cells[cell].focus();
}

function toggleCell(cell) {
  focusCell(cell);
  chooseCell(cell === state.cell ? null : cell);
}

grid.addEventListener("click", ({ target }) => {
  if (target.matches("td")) toggleCell(cells.indexOf(target));
});
grid.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const at = state.tabStop;
  const first = at - (at % cols);
  const next = {
    ArrowLeft: Math.max(at - 1, first),
    ArrowRight: Math.min(at + 1, first + cols - 1),
    ArrowUp: at >= cols ? at - cols : at,
    ArrowDown: at + cols < cells.length ? at + cols : at,
    Home: first,
    End: first + cols - 1,
  }[event.key];
  if (next !== undefined) focusCell(next);
  else if (event.key === "Enter" || event.key === " ") toggleCell(at);
  else return;
  event.preventDefault();
});

const wordAt = (event) => wordOf.get(event.target.closest("button")) ?? null;

function point(word) {
  if (word === state.pointed) return;
  state.pointed = word;
  relight();
}

// Not pointerover, which also fires when the list scrolls under a resting mouse.
list.addEventListener("pointermove", (event) => point(event.pointerType === "touch" ? null : wordAt(event)));
list.addEventListener("pointerleave", () => point(null));
list.addEventListener("focusin", (event) => {
  Object.assign(state, { chosen: wordAt(event), pointed: null });
  relight();
});
list.addEventListener("click", (event) => {
  const word = (state.chosen = wordAt(event));
  if (word && isHidden(word)) {
    setRevealed(word, true);
    refilter();
  } else relight();
});

reveal.addEventListener("click", () => {
  const word = words.find((word) => word.listed && isHidden(word)) ?? words.find(isHidden);
  if (!word) return;
  if (!word.listed) clearFilters();
  setRevealed(word, true);
  state.chosen = word;
  state.laidOut = Math.max(state.laidOut, words.filter(({ listed }) => listed).indexOf(word) + 1);
  refilter();
  statusLine.textContent = `Revealed ${word.button.textContent}`;
  word.button.scrollIntoView({ block: "nearest" });
});
hide.addEventListener("change", () => {
  // The address keeps the choice, so that a reload gives nothing away.
  location.replace(hide.checked ? "#hidden" : "#");
  setHiding();
});
const wantsHiding = () => location.hash === "#hidden";
window.addEventListener("hashchange", () => {
  if (hide.checked !== wantsHiding()) hide.click();
});
filter.addEventListener("input", startListAgain);

// Scrolling or tabbing near the end lays out more. The button is for screen readers, which may do neither.
const layOutMore = () => layOut(state.laidOut + BATCH);
more.addEventListener("click", layOutMore);
new IntersectionObserver((entries) => entries.at(-1).isIntersecting && layOutMore(), {
  root: list.parentNode,
  rootMargin: "400px",
}).observe(more);

clear.addEventListener("click", () => {
  clearFilters();
  // The button is gone, and the focus must not go with it.
  cells[state.tabStop].focus({ preventScroll: true });
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") clearFilters();
});

cells[0].tabIndex = 0;
hide.checked = wantsHiding();
byId("controls").hidden = false;
setHiding();
document.documentElement.className = "";
