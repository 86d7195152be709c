
// The page's behaviour. Events change `state`; `refilter` and `relight` make the page agree with it.

const byId = (id) => document.getElementById(id);
const [frame, grid, key, light, list] = ["frame", "grid", "key", "light", "words"].map(byId);
const [filter, hide, reveal, clear, statusLine] = ["filter", "hide", "reveal", "clear", "status"].map(byId);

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

const state = { cell: null, pointed: null, chosen: null, lit: null, tabStop: 0 };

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
  const taken = [...(word.detour ?? [])].filter(([cell]) => !tracer.readings[cell]).map(([, letter]) => letter);
  const text = word.detour ? (taken.length ? `?=${taken}` : "") : word.wildcards;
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
    if (listed === word.listed) continue;
    word.listed = listed;
    word.button.parentNode.hidden = !listed;
    word.stroke?.classList.toggle("out", !listed);
  }
  const isFiltered = wanted !== "" || state.cell !== null;
  clear.hidden = !isFiltered;
  statusLine.textContent = describe(isFiltered);
  statusLine.classList.toggle("idle", !isFiltered);
  relight();
}

function describe(isFiltered) {
  const share = (test) => `${words.filter(test).length.toLocaleString("en")} of ${words.length.toLocaleString("en")}`;
  if (!isFiltered) {
    return hide.checked
      ? `${share((word) => word.revealed)} revealed. Choose a word to reveal it.`
      : "Choose a word to see it, or a cell to list its words.";
  }
  const { cell } = state;
  const through = cell === null ? "" : ` through row ${Math.floor(cell / cols) + 1}, column ${(cell % cols) + 1}`;
  const unsearched = hide.checked && (tracer || cell !== null) ? ", leaving out hidden answers" : "";
  return share((word) => word.listed) + through + unsearched;
}

function relight() {
  const word = [state.pointed, state.chosen].find((word) => word?.listed && !isHidden(word)) ?? null;
  state.lit?.button.classList.remove("lit");
  state.lit = word;
  key.classList.toggle("faded", word !== null);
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
  for (const element of [word.button, word.stroke]) element?.classList.toggle("revealed", revealed);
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
  refilter();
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
  refilter();
  statusLine.textContent = `Revealed ${word.button.textContent}`;
  word.button.scrollIntoView({ block: "nearest" });
});
hide.addEventListener("change", () => {
  // The address keeps the choice, so that a reload gives nothing away.
  location.replace(hide.checked ? "#hidden" : "#");
  setHiding();
});
filter.addEventListener("input", refilter);
clear.addEventListener("click", () => {
  clearFilters();
  cells[state.tabStop].focus({ preventScroll: true }); // the button is gone, and the focus must not go with it
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") clearFilters();
});

cells[0].tabIndex = 0;
hide.checked = location.hash === "#hidden";
byId("controls").hidden = false;
setHiding();
document.body.classList.add("ready");
