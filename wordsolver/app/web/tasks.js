// Work that the user waits for, and the questions and messages that go with it.

/** @import { Offer, Remedy, State } from "./state.js" */
import { asRefused } from "./server.js";
import { current, update } from "./state.js";

/** @param {() => void} action It waits for the task that is running, and is dropped if that does not succeed. */
export function whenFree(action) {
  const { busy } = current();
  if (busy) update({ busy: { ...busy, next: [...busy.next, action] } });
  else action();
}

/**
 * Runs a task that may be cancelled, after any that came before it. If it fails, the user is told why.
 * @param {string} text
 * @param {(signal: AbortSignal) => Promise<unknown>} task
 * @param {(remedies: Remedy[]) => Offer[]} offersFor
 */
export function whileBusy(text, task, offersFor = () => []) {
  whenFree(async () => {
    const stop = new AbortController();
    update({ busy: { text, stop, next: [] }, message: null });
    try {
      await task(stop.signal);
    } catch (error) {
      if (stop.signal.aborted) return;
      const { message, remedies, isPassing } = asRefused(error);
      const retry = { label: "Retry", run: () => whileBusy(text, task, offersFor) };
      const offers = isPassing ? [retry] : offersFor(remedies);
      return update({ busy: null, message: { text: message, offers, isError: true } });
    }
    if (stop.signal.aborted) return;
    const next = current().busy?.next ?? [];
    update({ busy: null });
    next.forEach(whenFree);
  });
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
