// The app starts here. Each event becomes a change of the state, and each new state is drawn and solved.

import { cellAfterKey } from "../../rendering/web/viewer.js";
import { keepAnswered, solveAgain } from "./answers.js";
import { bringFiles, bringList, openPuzzle, useDictionary } from "./bringing.js";
import { withBonus, withLetters } from "./cells.js";
import {
  correctCell,
  finishRetyping,
  focusCell,
  focusEditor,
  goToDoubt,
  setOptions,
  startRetyping,
  turnTo,
  typeList,
  useOptionsForAll,
} from "./correcting.js";
import { byId, control, menu, readField } from "./dom.js";
import { draw, shownViewer } from "./draw.js";
import { downloadKey, makeSearch } from "./files.js";
import { cellUnder } from "./proof.js";
import {
  current,
  fillIn,
  isCorrected,
  NO_OPTIONS,
  paneOfPicture,
  shownPuzzle,
  travel,
  update,
  watch,
} from "./state.js";
import { cancel, closeDialog, goTo, tell } from "./tasks.js";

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

const LONGEST_PASTE = 50_000; // characters. A text box with more is slow, so they are taken as a file

/**
 * @template {keyof HTMLElementEventMap} Type
 * @param {string} id
 * @param {Type} type
 * @param {(event: HTMLElementEventMap[Type] & { target: HTMLInputElement }) => unknown} listener
 */
function on(id, type, listener) {
  byId(id).addEventListener(type, /** @type {EventListener} */ (listener));
}

/** @param {string} id @param {() => unknown} action */
function onSubmit(id, action) {
  on(id, "submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** @param {string[]} buttons @param {string} input @param {(files: File[]) => unknown} use */
function onFiles(buttons, input, use) {
  for (const button of buttons) on(button, "click", () => byId(input).click());
  on(input, "change", ({ target }) => {
    if (target.files?.length) use([...target.files]);
    target.value = "";
  });
}

// The first screen

for (const id of Object.keys(current().forms)) {
  on(id, "input", ({ target }) => target.name && fillIn(id, { [target.name]: readField(target) }));
}
onFiles(["take"], "camera", bringFiles);
onFiles(["choose"], "file", bringFiles);
onFiles(["choose-dictionary", "choose-dictionary-here"], "dictionary-file", (files) => useDictionary(files));
onSubmit("typing", () => {
  const text = String(current().forms.typing?.text);
  if (text.trim()) openPuzzle(new Blob([text]));
  else tell("Type a grid first, or try the example.", true);
});
on(
  "text",
  "keydown",
  ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && byId("solve").click(),
);
on("example", "click", () => openPuzzle(new Blob([EXAMPLE]), undefined, NO_OPTIONS));
on("hints", "input", ({ target }) => update({ isHiding: target.checked }));
on("resume", "click", () => goTo("work"));
onSubmit("making", makeSearch);
for (const button of document.querySelectorAll(".drop-dictionary")) {
  button.addEventListener("click", () => update({ dictionary: null }));
}

// Getting about

on("new", "click", () => {
  goTo("start");
  byId("choose").focus();
});
on("undo", "click", () => travel("past"));
on("redo", "click", () => travel("future"));
on("previous", "click", () => turnTo((current().book?.at ?? 0) - 1));
on("next", "click", () => turnTo((current().book?.at ?? 0) + 1));
on("puzzle", "input", () => turnTo(menu("puzzle").selectedIndex));
on("tab-answers", "click", () => update({ pane: "answers" }));
on("tab-check", "click", () => update({ pane: "check" }));
on("tags", "click", () => {
  const [{ showsTags }, pane] = [current(), paneOfPicture(current())];
  update({ showsTags: { ...showsTags, [pane]: !showsTags[pane] } });
});
on("cancel", "click", cancel);
on("dismiss", "click", () => tell(""));
on("message-offers", "click", () => {
  if (!current().busy) tell("");
  solveAgain(); // a cut connection may have cost the answers too
});

window.addEventListener("popstate", (event) => {
  closeDialog();
  update({ screen: event.state === "work" && current().book ? "work" : "start" });
});
window.addEventListener("beforeunload", (event) => {
  const { book, past, future } = current();
  if ([book, ...past, ...future].some((each) => each?.source === book?.source && isCorrected(each))) {
    event.preventDefault();
  }
});
document.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  const isTyping =
    event.target instanceof HTMLTextAreaElement || event.target === document.getElementById("filter");
  if ((key !== "z" && key !== "y") || isTyping || current().screen !== "work" || current().dialog) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "future" : "past");
});
const narrow = matchMedia("screen and (width < 56rem)");
narrow.addEventListener("change", () => update({ isNarrow: narrow.matches }));

// Checking the grid

const showNextDoubt = () => goToDoubt(current().cell + 1);

on("proof", "click", ({ target }) => {
  const [cell, viewer] = [cellUnder(target), shownViewer()];
  if (cell < 0) return;
  if (paneOfPicture(current()) === "answers") return viewer?.chooseCell(cell === viewer.cell ? null : cell);
  update({ cell });
  focusEditor();
});
on("proof", "keydown", (event) => {
  const { cell } = current();
  const { grid = [], isMirrored = false } = shownPuzzle(current()) ?? {};
  const next = cellAfterKey(event.key, cell, { rows: grid.length, cols: grid[0]?.length ?? 0 }, isMirrored);
  const isLetter = /^\S$/u.test(event.key) && paneOfPicture(current()) === "check";
  if (event.altKey || event.ctrlKey || event.metaKey || (next === undefined && !isLetter)) return;
  event.preventDefault();
  if (next === undefined) correctCell((text) => withLetters(text, event.key));
  else update({ cell: next });
  focusCell();
});
on("cell", "focus", ({ target }) => target.select());
on(
  "cell",
  "input",
  ({ target: { value } }) => value.trim() && correctCell((text) => withLetters(text, value)),
);
on("cell", "keydown", (event) => {
  if (event.key !== "Enter" && event.key !== "Escape") return;
  event.preventDefault();
  const { value } = event.target;
  if (event.key === "Enter") correctCell((text) => withLetters(text, value));
  focusCell();
});
on("tile", "input", () => {
  const [bonus, hasGem] = [control("bonus").value, control("gem").checked];
  correctCell((text) => withBonus(text, bonus, hasGem));
});
on("readings", "click", ({ target }) => {
  if (!target.matches("button")) return;
  correctCell(() => target.value);
  showNextDoubt();
});
on("next-doubt", "click", showNextDoubt);
on("retype", "click", startRetyping);
onSubmit("retyping", finishRetyping);

// The words and the options

onFiles(["choose-list"], "list-file", bringList);
on("word-list", "input", ({ target }) => typeList(target.value));
on("word-list", "paste", (event) => {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (text.length <= LONGEST_PASTE) return;
  event.preventDefault();
  bringList([new Blob([text])]);
});
for (const name of ["game", "language", "accents", "wrap", "bends", "swaps", "count"]) {
  const isNumber = name === "swaps" || name === "count";
  on(name, "input", ({ target }) =>
    setOptions({ [name]: isNumber ? Number(target.value) : readField(target) }),
  );
}
on("for-all", "click", useOptionsForAll);

// Dialogs

on("download", "click", () => update({ dialog: "saving" }));
onSubmit("saving", () => {
  closeDialog();
  downloadKey();
});
onSubmit("asking", () => closeDialog(true));
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => current().dialog === dialog.id && !dialog.open && closeDialog());
  dialog.querySelector(".cancel")?.addEventListener("click", () => closeDialog());
}

// Dropping and pasting

/** @param {DragEvent} event */
const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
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
  if (!current().dialog) bringFiles([...(event.dataTransfer?.files ?? [])]);
});
document.addEventListener("paste", (event) => {
  const [text, files] = [
    event.clipboardData?.getData("text/plain") ?? "",
    [...(event.clipboardData?.files ?? [])],
  ];
  const isInField =
    event.target instanceof Element && event.target.matches("textarea, input:not([type=checkbox])");
  // A spreadsheet offers its cells as a picture too, and the text is the surer.
  const isText = text.trim().includes("\n") || (text.trim() !== "" && files.length === 0);
  if (current().dialog || (isText ? isInField || current().screen === "work" : files.length === 0)) return;
  event.preventDefault();
  if (!isText) return bringFiles(files);
  if (text.length <= LONGEST_PASTE) fillIn("typing", { text });
  openPuzzle(new Blob([text]));
});

history.replaceState("start", "");
update({ isNarrow: narrow.matches });
watch(draw);
watch(keepAnswered);
