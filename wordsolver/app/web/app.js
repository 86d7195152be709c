// The app. The puzzles live here, in the page: the server is sent all that it needs with each request.

import { Viewer } from "../../rendering/web/viewer.js";
import { byId, element, Proof } from "./proof.js";

const EXAMPLE = `Woodland

S Q U I R R E L
K W O T T E R H
B A D G E R M E
E Y P L V O X R
E F A L C O N O
T U O J Z D L N
L I T X A W G E
E S T O A T B C

badger, beetle, falcon, fox, heron, otter, squirrel, stoat, vole`;

const state = {
  source: null,
  puzzles: [],
  at: 0,
  viewer: null,
  solving: null,
  waiting: null,
  isCorrected: false,
};
const puzzle = () => state.puzzles[state.at];
const proof = new Proof(corrected);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// Talking to the server

async function post(route, body, query, signal) {
  const limit = Number(document.body.dataset.uploadBytes);
  if (body.size > limit) throw new Error(`The app takes files of up to ${limit / 1e6} MB.`);
  const parameters = new URLSearchParams([...new URLSearchParams(location.search), ...Object.entries(query)]);
  const response = await fetch(`${route}?${parameters}`, { method: "POST", body, signal }).catch((error) => {
    throw signal.aborted ? error : new Error("wordsolver does not answer. Is it still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

function report(message) {
  byId("problem").hidden = !message;
  byId("problem").firstChild.textContent = message;
}

// Runs a task that the user waits for and may cancel. Starting another cancels it too.
async function whileBusy(message, task) {
  state.waiting?.abort();
  const waiting = (state.waiting = new AbortController());
  report("");
  byId("busy").hidden = false;
  byId("busy").firstChild.textContent = message;
  try {
    await task(waiting.signal);
  } catch (error) {
    if (!waiting.signal.aborted) report(error.message);
  }
  if (state.waiting === waiting) byId("busy").hidden = true;
}

function options() {
  const isOffered = (id) => !byId(id).parentNode.hidden;
  const ticked = (id) => isOffered(id) && byId(id).checked;
  const number = (id) => (isOffered(id) && Math.round(byId(id).valueAsNumber)) || 0;
  return {
    game: byId("game").value || "search",
    language: byId("language").value,
    accents: ticked("accents"),
    wrap: ticked("wrap"),
    bends: ticked("bends"),
    swaps: number("swaps"),
    count: number("count"),
  };
}

// Reading

function read(source, at = 0) {
  const query = { name: source.name ?? "", game: byId("game").value, language: byId("language").value };
  return whileBusy(`Reading ${source.name ?? "the puzzle"}…`, async (signal) => {
    const { game, puzzles } = await (await post("read", source, query, signal)).json();
    const isNew = source !== state.source;
    Object.assign(state, { source, puzzles, isCorrected: false, isGameGuessed: !query.game });
    byId("game").value = game;
    byId("book").hidden = puzzles.length < 2;
    byId("puzzle").replaceChildren(
      ...puzzles.map(
        ({ title }, n) => new Option(`${n + 1} of ${puzzles.length}${title ? `: ${title}` : ""}`),
      ),
    );
    showScreen("work");
    turnTo(Math.min(at, puzzles.length - 1));
    if (!isNew) return;
    showPane(puzzle().picture ? "check" : "answers");
    byId("outcome").focus();
  });
}

// A game that was only guessed for the last puzzle says nothing about the next.
function forgetGuess() {
  if (state.isGameGuessed) byId("game").value = "";
  state.isGameGuessed = false;
}

function readNew(source) {
  forgetGuess();
  read(source);
}

function readList(file) {
  return whileBusy(`Reading ${file.name}…`, async (signal) => {
    const query = { name: file.name, rows: rowsOf(puzzle().grid), language: byId("language").value };
    const { words, notes } = await (await post("words", file, query, signal)).json();
    Object.assign(puzzle(), { words, notes: [...puzzle().notes, ...notes] });
    byId("word-list").value = words.join("\n");
    corrected();
  });
}

// Solving

function turnTo(at) {
  if (!state.puzzles[at]) return;
  state.at = byId("puzzle").selectedIndex = at;
  byId("word-list").value = puzzle().words.join("\n");
  proof.show(puzzle());
  showAnswers(null);
  solve();
}

function corrected() {
  state.isCorrected = true;
  solve();
}

// A quick job is left to finish, since stopping it costs the server a warm worker. Its answer is dropped.
async function solve() {
  const before = state.solving;
  const solving = (state.solving = new AbortController());
  setTimeout(() => before?.abort(), 500);
  offerOptions();
  byId("work").classList.add("solving");
  await new Promise((resume) => setTimeout(resume, 60));
  if (solving !== state.solving) return;
  const { title, grid, words, centres } = puzzle();
  const body = JSON.stringify({ ...options(), puzzle: { title, grid, words, centres } });
  const answer = await post("solve", body, {}, solving.signal)
    .then((response) => response.json())
    .catch((error) => ({ error }));
  if (solving !== state.solving) return;
  byId("work").classList.remove("solving");
  report(answer.error?.message ?? "");
  showAnswers(answer.error ? null : answer);
  if (answer.error) byId("outcome").textContent = "Not solved";
}

// The server escapes all of the user's text in `viewer` and `strokes`.
function showAnswers(answer) {
  state.viewer?.close();
  state.viewer = null;
  byId("answers").innerHTML = answer?.viewer ?? "";
  proof.strokes.innerHTML = answer?.strokes ?? "";
  if (answer) {
    const shown = puzzle();
    const onHints = ({ isHiding, revealed }) => {
      shown.revealed = revealed;
      setHiding(isHiding);
    };
    state.viewer = new Viewer(byId("answers").firstElementChild, { onHints });
    state.viewer.setHints({ isHiding: byId("hints").checked, revealed: shown.revealed ?? [] });
  }
  setHiding(byId("hints").checked);

  const doubts = puzzle().doubts.length;
  const parts = answer
    ? [
        answer.summary,
        answer.missing && `${answer.missing} not found`,
        doubts && `${counted(doubts, "cell")} unsure`,
      ]
    : ["Solving…"];
  byId("outcome").textContent = parts.filter(Boolean).join(" · ");
  byId("outcome").classList.toggle("complete", Boolean(answer) && !answer.missing && !doubts);
  Object.assign(byId("doubt-count"), { hidden: !doubts, textContent: doubts });
  const notes = [...puzzle().notes, ...(answer?.notes ?? [])];
  byId("notes").replaceChildren(...notes.map((textContent) => element("li", { textContent })));
}

function setHiding(isHiding) {
  byId("hints").checked = isHiding;
  byId("work").classList.toggle("no-spoilers", isHiding);
}

function offerOptions() {
  const game = byId("game").value || "search";
  const kinds = game === "search" || game === "strands" ? [game] : [game, "board"];
  for (const option of document.querySelectorAll("[data-games]")) {
    option.hidden = !kinds.some((kind) => option.dataset.games.split(" ").includes(kind));
  }
}

// Downloading

function offerFormats() {
  const format = byId("format");
  const onPicture = format.querySelector("[value=jpg]");
  onPicture.hidden = onPicture.disabled = !puzzle().picture;
  if (onPicture.selected && onPicture.disabled) format.value = "pdf";
  const hasBook = state.puzzles.length > 1 && format.value !== "jpg";
  byId("scope").parentNode.hidden = !hasBook;
  byId("paper").parentNode.hidden = format.value !== "pdf";
  byId("per-page").parentNode.hidden = format.value !== "pdf" || !hasBook || byId("scope").value !== "all";
}

function download() {
  const format = byId("format").value;
  const isBook = !byId("scope").parentNode.hidden && byId("scope").value === "all";
  const puzzles = (isBook ? state.puzzles : [puzzle()]).map((each) => {
    const { title, grid, words, doubts, centres, picture } = each;
    return { title, grid, words, doubts, ...(format === "jpg" && { centres, picture }) };
  });
  const perPage = isBook ? Number(byId("per-page").value) : 1;
  const body = JSON.stringify({ ...options(), puzzles, format, paper: byId("paper").value, perPage });
  return whileBusy("Making the key…", async (signal) => {
    const href = URL.createObjectURL(await (await post("key", body, {}, signal)).blob());
    const stem = state.source.name?.replace(/\.[^.]*$/, "") || "puzzle";
    element("a", { href, download: `${stem}-key.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

// Getting about

function showScreen(name) {
  byId("start").hidden = name !== "start";
  byId("work").hidden = byId("actions").hidden = name !== "work";
}

function showPane(name) {
  byId("work").dataset.pane = name;
  for (const tab of byId("tabs").children) tab.setAttribute("aria-pressed", tab.dataset.pane === name);
}

function startAgain(text) {
  state.solving?.abort();
  state.waiting?.abort();
  state.solving = null;
  report("");
  showScreen("start");
  byId("text").value = text;
  byId(text ? "text" : "choose").focus();
}

const rowsOf = (grid) => grid.map((row) => row.map((cell) => cell || "#").join(" ")).join("\n");
const asText = ({ title, grid, words }) =>
  [title, rowsOf(grid), words.join("\n")].filter(Boolean).join("\n\n");

// The game and the language bear on how a file is read, but a new reading must not undo corrections.
function settingChanged() {
  if (byId("work").hidden) return;
  if (state.isCorrected) solve();
  else read(state.source, state.at).then(() => byId("problem").hidden || solve());
}

function on(id, type, listener) {
  byId(id).addEventListener(type, listener);
}

for (const [button, input, use] of [
  ["take", "camera", readNew],
  ["choose", "file", readNew],
  ["choose-list", "list-file", readList],
]) {
  on(button, "click", () => byId(input).click());
  on(input, "change", ({ target }) => {
    if (target.files.length) use(target.files[0]);
    target.value = "";
  });
}
on("typing", "submit", (event) => {
  event.preventDefault();
  if (byId("text").value.trim()) readNew(new Blob([byId("text").value]));
  else report("Type a grid first, or try the example.");
});
on("text", "keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) byId("typing").requestSubmit();
});
on("example", "click", () => {
  byId("game").value = "";
  byId("text").value = EXAMPLE;
  byId("typing").requestSubmit();
});
on("new", "click", () => {
  forgetGuess();
  startAgain("");
});
on("retype", "click", () => startAgain(asText(puzzle())));
on("game", "change", () => (state.isGameGuessed = false));
on("settings", "change", settingChanged);
on("options", "input", solve);
on("word-list", "input", ({ target }) => {
  puzzle().words = target.value
    .split(/[\n,]/)
    .map((word) => word.trim())
    .filter(Boolean);
  corrected();
});
on(
  "tabs",
  "click",
  ({ target }) => target.closest("button") && showPane(target.closest("button").dataset.pane),
);
on("previous", "click", () => turnTo(state.at - 1));
on("next", "click", () => turnTo(state.at + 1));
on("puzzle", "change", ({ target }) => turnTo(target.selectedIndex));
on("download", "click", () => {
  offerFormats();
  byId("saving").showModal();
});
on("saving", "change", offerFormats);
on("save", "click", download);
byId("problem").lastElementChild.addEventListener("click", () => report(""));
byId("busy").lastElementChild.addEventListener("click", () => state.waiting.abort());

const hasFiles = (event) => event.dataTransfer.types.includes("Files");
document.addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  readNew(event.dataTransfer.files[0]);
});
document.addEventListener("paste", (event) => {
  const [text, [file]] = [event.clipboardData.getData("text/plain"), event.clipboardData.files];
  const isInField = event.target.matches?.("textarea, input:not([type=checkbox])");
  // A spreadsheet offers its cells as a picture too, and the text is the surer.
  const isText = text.trim().includes("\n") || (text.trim() && !file);
  if (isText ? isInField || byId("start").hidden : !file) return;
  event.preventDefault();
  if (isText) byId("text").value = text;
  readNew(isText ? new Blob([text]) : file);
});
