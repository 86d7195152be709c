// The one function that makes the page agree with the state. Nothing else changes what the page shows.

/** @import { Answer, Offer, Puzzle, State } from "./state.js" */
import { Viewer } from "../../rendering/web/viewer.js";
import { answerOf, verdictOn } from "./answers.js";
import { cellOf, partsOf, withLetters } from "./cells.js";
import { byId, control, element, isStale, menu, put, putField } from "./dom.js";
import { savingOf } from "./files.js";
import { drawAnswers, drawProof } from "./proof.js";
import { current, paneOfPicture, shownPuzzle, update } from "./state.js";
import { counted } from "./tasks.js";
import { cautionsOf, chipsOf, notesOf, optionsOf } from "./trust.js";

const VERDICT_PAUSE = 250; // milliseconds after the last key

/** @type {Viewer | null} */
let viewer = null;
let lastSolved = { id: 0, game: "search" }; // so that the controls do not jump while a puzzle is solved again

export const shownViewer = () => viewer;

/** @param {State} state */
export function draw(state) {
  const puzzle = state.screen === "work" ? shownPuzzle(state) : null;
  document.body.dataset.screen = puzzle ? "work" : "start";
  put(byId("start"), { hidden: Boolean(puzzle) });
  put(byId("work"), { hidden: !puzzle });
  drawBar(state);
  drawForms(state);
  drawMessages(state);
  if (puzzle) drawWork(state, puzzle);
  drawDialogs(state);
}

/** @param {Offer} offer */
function buttonFor({ label, run }) {
  const ariaLabel = label.endsWith("✕") ? `Turn off: ${label.slice(0, -2)}` : null;
  return element("button", { type: "button", ariaLabel, onclick: () => run() }, label);
}

/** @param {State} state */
function drawBar({ book, past, future }) {
  put(byId("undo"), { disabled: past.length === 0 });
  put(byId("redo"), { disabled: future.length === 0 });
  put(byId("resume"), { hidden: !book });
  const { puzzles = [], at = 0 } = book ?? {};
  put(byId("book"), { hidden: puzzles.length < 2 });
  if (isStale(byId("puzzle"), book?.source, puzzles.length)) {
    const names = puzzles.map(
      ({ title, number, lost }) => `${number} of ${puzzles.length + lost}${title ? `: ${title}` : ""}`,
    );
    byId("puzzle").replaceChildren(...names.map((name) => new Option(name)));
  }
  put(menu("puzzle"), { selectedIndex: at });
  put(byId("previous"), { disabled: at === 0 });
  put(byId("next"), { disabled: at >= puzzles.length - 1 });
}

/** @param {State} state */
function drawForms(state) {
  const { format, hasBook, isWhole } = savingOf(state);
  const forms = { ...state.forms, saving: { ...state.forms.saving, format } };
  for (const [id, values] of Object.entries(forms)) {
    for (const field of byId(id).querySelectorAll("[name]")) {
      putField(
        /** @type {HTMLInputElement} */ (field),
        Reflect.get(values, field.getAttribute("name") ?? ""),
      );
    }
  }
  const hasPicture = Boolean(shownPuzzle(state)?.picture);
  put(byId("on-picture"), { hidden: !hasPicture, disabled: !hasPicture });
  const offered = [format, hasBook && "book", isWhole && `whole-${format}`];
  for (const field of byId("saving").querySelectorAll("[data-for]")) {
    put(field, { hidden: !offered.includes(field.getAttribute("data-for") ?? "") });
  }
  putField(control("hints"), state.isHiding);
  const { dictionary } = state;
  const textContent = dictionary ? `${dictionary.name}, ${counted(dictionary.count, "word")}` : "English";
  for (const name of document.querySelectorAll(".dictionary-name")) put(name, { textContent });
  for (const button of document.querySelectorAll(".drop-dictionary")) put(button, { hidden: !dictionary });
}

/** @param {State} state */
function drawMessages({ busy, message, asking }) {
  put(byId("busy"), { hidden: !busy || Boolean(asking) });
  put(byId("busy-text"), { textContent: busy?.text ?? "" });
  put(byId("message"), { hidden: !message || Boolean(busy), className: message?.isError ? "error" : "" });
  if (!isStale(byId("message"), message)) return;
  byId("message-text").textContent = message?.text ?? "";
  byId("message-offers").replaceChildren(...(message?.offers ?? []).map(buttonFor));
}

/** @param {State} state */
function drawDialogs({ dialog, asking }) {
  put(byId("asking-text"), { textContent: asking?.text ?? "" });
  for (const each of document.querySelectorAll("dialog")) {
    if (each.id !== dialog) each.close();
    else if (!each.open) each.showModal();
  }
}

/** @param {State} state @param {Puzzle} puzzle */
function drawWork(state, puzzle) {
  const reply = answerOf(state);
  const answer = reply && "error" in reply ? undefined : reply;
  if (answer || lastSolved.id !== puzzle.id) lastSolved = { id: puzzle.id, game: answer?.game ?? "search" };
  const game = puzzle.options.game === "any" ? lastSolved.game : puzzle.options.game;
  const cell = Math.min(state.cell, puzzle.grid.length * (puzzle.grid[0]?.length ?? 0) - 1);

  const [work, showsTags] = [byId("work"), state.showsTags[paneOfPicture(state)]];
  work.dataset.pane = state.pane;
  work.classList.toggle("solving", !reply);
  work.classList.toggle("has-picture", Boolean(puzzle.picture));
  work.classList.toggle("no-tags", !showsTags);
  byId("tags").setAttribute("aria-pressed", `${showsTags}`);
  for (const tab of byId("tabs").children) {
    tab.setAttribute("aria-pressed", `${tab.getAttribute("data-pane") === state.pane}`);
  }
  put(byId("doubt-count"), { hidden: !puzzle.doubts.length, textContent: `${puzzle.doubts.length}` });
  drawProof(puzzle, cell);
  drawEditor(puzzle, cell, optionsOf(game).isBoard);
  drawOptions(state, puzzle, game);
  drawTrust(state, puzzle, reply, answer);
  drawViewer(state, puzzle, answer);
}

/** @param {Puzzle} puzzle @param {number} at @param {boolean} isBoard */
function drawEditor(puzzle, at, isBoard) {
  const { text, name, doubt } = cellOf(puzzle, at);
  const { letters, bonus, hasGem, extras } = partsOf(text);
  put(byId("cell-name"), { textContent: name });
  // What is being typed stays as it is, in any case. Changing it would upset a phone's keyboard.
  const box = control("cell");
  const isOutOfDate = isStale(box, puzzle.id, at, text) && withLetters(text, box.value) !== text;
  if (isOutOfDate || document.activeElement !== box) putField(box, letters);
  put(byId("tile"), { hidden: !isBoard && extras.length === 0 });
  putField(control("bonus"), bonus);
  putField(control("gem"), hasGem);
  put(byId("next-doubt"), { hidden: puzzle.doubts.length <= Number(Boolean(doubt)) });
  if (!isStale(byId("readings"), doubt)) return;
  const readings = doubt ? [text, ...doubt.others.slice(0, 2)] : [];
  const buttons = readings.map((value) => element("button", { value }, value.replaceAll(":", " ") || "none"));
  byId("readings").replaceChildren(...buttons);
}

/** @param {State} state @param {Puzzle} puzzle @param {string} game */
function drawOptions({ book }, { options, list, words }, game) {
  const has = { ...optionsOf(game), game: true, language: true };
  has.swaps &&= game === "spellcast" || options.swaps > 0;
  for (const [name, value] of Object.entries(options)) {
    const field = document.getElementById(name);
    if (!field) continue;
    putField(control(name), name === "count" ? value || "" : value);
    put(/** @type {Element} */ (field.closest("label")), { hidden: !Reflect.get(has, name) });
  }
  const differs = book?.puzzles.some((each) => JSON.stringify(each.options) !== JSON.stringify(options));
  put(byId("for-all"), { hidden: !differs });
  if (isStale(byId("word-list"), list, words)) putField(control("word-list"), list ?? words.join("\n"));
}

/** @param {State} state @param {Puzzle} puzzle @param {ReturnType<answerOf>} reply @param {Answer} [answer] */
function drawTrust(state, puzzle, reply, answer) {
  if (!isStale(byId("trust"), puzzle, reply, state.isHiding, state.dictionary)) return;
  const cautions = cautionsOf(state, puzzle, reply);
  const summary = [
    answer?.summary.replace(/ guessed,.*/, " guessed"),
    answer?.missing && `${answer.missing} not found`,
  ];
  const isGuess = puzzle.options.game === "any" && answer?.game !== "search";
  put(byId("outcome"), {
    textContent: answer ? summary.filter(Boolean).join(" · ") : reply ? "Not solved" : "Solving…",
    className: !reply ? "" : cautions.length || answer?.missing ? "doubtful" : isGuess ? "" : "sure",
  });
  const items = cautions.map(({ text, offers }) =>
    element("li", {}, element("span", {}, text), ...offers.map(buttonFor)),
  );
  // The keyboard must not lose its place when the button that it pressed goes.
  if (document.activeElement?.closest("#cautions, #chips")) byId("outcome").focus();
  byId("cautions").replaceChildren(...items);
  byId("chips").replaceChildren(...(answer ? chipsOf(state, puzzle, answer) : []).map(buttonFor));
  byId("notes").replaceChildren(...notesOf(state, puzzle, answer).map((note) => element("li", {}, note)));
}

/** @param {State} state @param {Puzzle} puzzle @param {Answer} [answer] */
function drawViewer({ isHiding, revealed, isNarrow }, { id, title, picture, centres }, answer) {
  const box = byId("viewer");
  const isNew = isStale(box, answer, id, centres);
  if (isNew) {
    viewer?.close();
    viewer = null;
    // The server escapes all of the user's text.
    box.innerHTML = answer?.viewer ?? "";
    drawAnswers({ shown: [], lit: null });
  }
  const root = box.firstElementChild;
  if (!(root instanceof HTMLElement)) return;
  root.classList.toggle("no-grid", isNarrow && Boolean(picture));
  root.classList.toggle("untitled", !title);
  viewer ??= new Viewer(root, {
    onHints: (hints) =>
      update({ isHiding: hints.isHiding, revealed: { ...current().revealed, [id]: hints.revealed } }),
    onDraw: drawAnswers,
    onTyped: judge,
  });
  viewer.setHints({ isHiding, revealed: revealed[id] ?? [] });
}

let typing = 0;

/** @param {string} text */
function judge(text) {
  const asker = viewer;
  clearTimeout(typing);
  if (!text.trim()) return;
  typing = window.setTimeout(async () => {
    const verdict = await verdictOn(text).catch(() => "");
    if (verdict && asker === viewer) viewer?.say(text, `${text.trim().toUpperCase()}: ${verdict}.`);
  }, VERDICT_PAUSE);
}
