// What the viewer's status line says.

/** @import { Key } from "./key.js" */

/**
 * @param {number} count
 * @param {Key} key
 */
function share(count, key) {
  return `${count.toLocaleString("en")} of ${key.answers.length.toLocaleString("en")}`;
}

/**
 * When there is no filter.
 * @param {Key} key
 * @param {number | null} revealed How many answers, or null if none are being hidden.
 */
export function invitation(key, revealed) {
  if (key.answers.length === 0) return "No words were found.";
  if (revealed === null) return "Choose a word to see it, or a cell to list its words.";
  const next = revealed < key.answers.length ? " Choose a word to reveal it." : "";
  return `${share(revealed, key)} revealed.${next}`;
}

/**
 * Whether a typed word is an answer. Only the whole word counts, so a part of a hidden one tells nothing.
 * @param {Key} key
 * @param {string} typed
 */
export function verdictOn(key, typed) {
  const letters = key.fold(typed);
  const quoted = `“${typed.trim()}”`;
  if (key.answers.some((answer) => answer.letters === letters)) return `${quoted} is an answer.`;
  return key.isPartial ? `${quoted} is not among these best words.` : `${quoted} is not an answer.`;
}

/**
 * How many answers the filters leave.
 * @param {Key} key
 * @param {number} listed
 * @param {number | null} cell
 * @param {boolean} omitsHidden
 */
export function tally(key, listed, cell, omitsHidden) {
  const which =
    cell === null
      ? "listed"
      : `through row ${Math.floor(cell / key.cols) + 1}, column ${(cell % key.cols) + 1}`;
  return `${share(listed, key)} ${which}${omitsHidden ? ", leaving out hidden answers" : ""}`;
}
