// Work that the user waits for, and the questions and messages that go with it.

/** @import { Offer, Remedy, State } from "./state.js" */
import { Refused } from "./server.js";
import { current, update } from "./state.js";

/**
 * Runs a task that may be cancelled. Starting another cancels it too. If it fails, the user is told why.
 * @param {string} text
 * @param {(signal: AbortSignal) => Promise<unknown>} task
 * @param {(remedies: Remedy[]) => Offer[]} offersFor
 */
export async function whileBusy(text, task, offersFor = () => []) {
  current().busy?.stop.abort();
  const stop = new AbortController();
  update({ busy: { text, stop }, message: null });
  try {
    await task(stop.signal);
  } catch (error) {
    if (!stop.signal.aborted) {
      const { message, remedies, isPassing } =
        error instanceof Refused ? error : new Refused(String(error), 500);
      const retry = { label: "Retry", run: () => whileBusy(text, task, offersFor) };
      update({
        message: { text: message, offers: isPassing ? [retry] : offersFor(remedies), isError: true },
      });
    }
  }
  if (current().busy?.stop === stop) update({ busy: null });
}

export function cancel() {
  current().busy?.stop.abort();
  update({ busy: null });
}

/** @param {string} text */
export function tell(text, isError = false) {
  update({ message: text ? { text, offers: [], isError } : null });
}

/** @param {string} text @returns {Promise<boolean>} */
export function confirmed(text) {
  current().asking?.reply(false);
  return new Promise((reply) => update({ dialog: "asking", asking: { text, reply } }));
}

export function closeDialog(isConfirmed = false) {
  const { asking } = current();
  update({ dialog: "", asking: null });
  asking?.reply(isConfirmed);
}

/** @param {State["screen"]} screen Each screen is an entry in the browser's history, so Back leads to the last. */
export function goTo(screen) {
  if (current().screen !== screen) history.pushState(screen, "");
  update({ screen });
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
