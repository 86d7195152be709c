// What the page says of how far the answers can be trusted, and the buttons that may help.

/** @import { Answer, Offer, Puzzle, Refusal, Remedy, State } from "./state.js" */
import { solveAgain } from "./answers.js";
import { layoutOffers, openPuzzle } from "./bringing.js";
import { dismiss, goToNextDoubt, setOptions } from "./correcting.js";
import { byId, menu } from "./dom.js";
import { update } from "./state.js";
import { counted } from "./tasks.js";

/** @typedef {{ text: string, offers: Offer[] }} Caution */

/** @param {string} id @param {unknown} value */
const nameIn = (id, value) => [...menu(id).options].find((option) => option.value === value)?.text ?? "";

/** @param {string} id Shows the control that settles something. */
function goToControl(id) {
  update({ pane: "check" });
  byId(id).focus();
  byId(id).scrollIntoView({ block: "center" });
}

/** @param {Remedy[]} remedies @returns {Offer[]} One for each remedy that the page has a control for. */
function offersFor(remedies) {
  const settings = remedies.flatMap(({ option, value }) => {
    const text = typeof value === "string" ? value : "";
    /** @type {Record<string, Offer>} */
    const offers = {
      typed_words: { label: "Add the words", run: () => goToControl("word-list") },
      words: { label: "Choose a dictionary", run: () => byId("dictionary-file").click() },
      wrap: { label: "Let words wrap", run: () => setOptions({ wrap: true }) },
      ignore_accents: { label: "Ignore accents", run: () => setOptions({ accents: true }) },
      language: { label: `Use ${nameIn("language", text)}`, run: () => setOptions({ language: text }) },
      rules: text
        ? { label: `Use ${nameIn("game", text)}`, run: () => setOptions({ game: text }) }
        : { label: "Choose the game", run: () => goToControl("game") },
    };
    return offers[option] ?? [];
  });
  return [...settings, ...layoutOffers(remedies, (layout) => setOptions({ layout }))];
}

/** @param {State} state @param {Puzzle} puzzle @param {Answer | Refusal | undefined} answer @returns {Caution[]} */
export function cautionsOf({ book, isHiding }, puzzle, answer) {
  const cautions = [];
  if (puzzle.doubts.length) {
    const text = `${counted(puzzle.doubts.length, "cell")} may be misread.`;
    cautions.push({ text, offers: [{ label: "Check", run: goToNextDoubt }] });
  }
  for (const remark of puzzle.remarks.filter((each) => each.isCaution)) {
    const readAs = (/** @type {string} */ layout) =>
      book && openPuzzle(book.source, undefined, { ...puzzle.options, layout });
    const offers = [
      ...layoutOffers(remark.remedies, readAs),
      { label: "It is right", run: () => dismiss(remark) },
    ];
    const text = book?.name ? remark.text.replace(`${book.name}: `, "") : remark.text;
    const mayTellAPlace = isHiding && /\brow \d+, column/.test(remark.text);
    cautions.push({
      text: `Not sure: ${mayTellAPlace ? "a part of this may be misread" : text}`,
      offers,
    });
  }
  if (answer && "error" in answer) {
    cautions.push({
      text: answer.error,
      offers: [...offersFor(answer.remedies), { label: "Retry", run: solveAgain }],
    });
  } else {
    for (const { kind, text, isCaution, remedies } of answer?.remarks ?? []) {
      const offers = offersFor(remedies);
      const shown = isHiding && kind === "unused-cells" ? "Some cells are in no word." : text;
      if (isCaution && (kind !== "missing" || offers.length)) cautions.push({ text: shown, offers });
    }
  }
  return cautions;
}

/** @param {State} state @param {Puzzle} puzzle @param {Answer | undefined} answer The notes that are no caution. */
export function notesOf({ isHiding }, puzzle, answer) {
  const notes = [...puzzle.remarks, ...(answer?.remarks ?? [])].filter((each) => !each.isCaution);
  const shown = ({ kind = "", text = "" }) =>
    isHiding && kind === "corrected" ? "The words helped to read some cells." : text;
  return [...new Set(notes.map(shown))];
}

/** @param {string} game Which options a game has. */
export function optionsOf(game) {
  const isBoard = !["search", "strands"].includes(game);
  return {
    accents: true,
    wrap: game !== "strands",
    bends: game === "search",
    swaps: isBoard,
    count: game === "strands",
    isBoard,
  };
}

/**
 * All that bears on the answers beside the grid: the game, the words, and each option that is on.
 * @param {State} state
 * @param {Puzzle} puzzle
 * @param {Answer} answer
 * @returns {Offer[]}
 */
export function chipsOf({ dictionary }, { options }, { game, listed }) {
  const has = optionsOf(game);
  const isPlain = game === "search" && listed > 0;
  const words = dictionary?.name ?? "English words";
  const chips = [
    !isPlain && {
      label: nameIn("game", game) + (options.game === "any" ? " (a guess)" : ""),
      run: () => goToControl("game"),
    },
    !listed && { label: words, run: () => goToControl("choose-dictionary-here") },
    options.language && { label: nameIn("language", options.language), run: () => goToControl("language") },
    options.accents && { label: "No accents ✕", run: () => setOptions({ accents: false }) },
    has.wrap && options.wrap && { label: "Wraps ✕", run: () => setOptions({ wrap: false }) },
    has.bends && options.bends && { label: "Bends ✕", run: () => setOptions({ bends: false }) },
    has.count &&
      options.count && {
        label: `${counted(options.count, "answer")} ✕`,
        run: () => setOptions({ count: 0 }),
      },
  ];
  return chips.filter((chip) => typeof chip === "object");
}
