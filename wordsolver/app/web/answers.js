// Keeps the answers up to date. A question is all that they depend on, as one text, and they are filed under
// it. So a slow reply can only ever show for the puzzle and the options that asked.

/** @import { Answer, Puzzle, Refusal, State } from "./state.js" */
import { ask, asRefused, json, mayUseDictionary, sheetOf } from "./server.js";
import { current, shownPuzzle, update } from "./state.js";

const MOST_KEPT = 20;
const GRACE = 500; // milliseconds. A quick job is left to finish, since stopping it costs the server a warm worker.

/** @type {WeakMap<Puzzle, string>} */
const asText = new WeakMap();
/** @type {{ question: string, stop: AbortController } | null} */
let running = null;

/** @param {State} state */
function questionOf(state) {
  const puzzle = shownPuzzle(state);
  if (!puzzle) return "";
  if (!asText.has(puzzle)) asText.set(puzzle, JSON.stringify(sheetOf(puzzle, "")));
  return `${mayUseDictionary(puzzle) ? state.dictionary?.id : ""} ${asText.get(puzzle)}`;
}

/** @param {State} state */
export const answerOf = (state) => state.answers.get(questionOf(state));

/** @param {State} state One question is asked at a time, so that fast typing cannot swamp the server. */
export async function keepAnswered(state) {
  const [puzzle, question] = [shownPuzzle(state), questionOf(state)];
  if (!puzzle || state.answers.has(question) || question === running?.question) return;
  if (running) {
    const old = running;
    setTimeout(() => old.question === questionOf(current()) || old.stop.abort(), GRACE);
    return;
  }
  running = { question, stop: new AbortController() };
  const { signal } = running.stop;

  /** @type {Answer | Refusal | null} */
  const answer = await json(
    ask("solve", [puzzle], state.dictionary, ([puzzle]) => ({ puzzle }), signal),
  ).catch((error) => {
    const { message, remedies, isPassing } = asRefused(error);
    return signal.aborted ? null : { error: message, remedies, isPassing };
  });
  running = null;
  const shown = questionOf(current());
  const answers = new Map(
    [...current().answers].filter(([key], at, all) => key === shown || at > all.length - MOST_KEPT),
  );
  if (answer) answers.set(question, answer);
  update({ answers }); // which asks the next question, if one is waiting
}

export function solveAgain() {
  update({ answers: new Map([...current().answers].filter(([, answer]) => !("error" in answer))) });
}

/** @param {string} word Whether a word is on the grid that is shown, and if not why. */
export async function verdictOn(word) {
  const state = current();
  const puzzle = shownPuzzle(state);
  if (!puzzle) return "";
  const form = (/** @type {object[]} */ [puzzle]) => ({ puzzle, word, isHiding: state.isHiding });
  return /** @type {string} */ ((await json(ask("judge", [puzzle], state.dictionary, form))).verdict);
}
