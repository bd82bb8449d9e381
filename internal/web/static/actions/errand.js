// Actions that wait for a reply, and what the user can do about waiting and failure.

import { cancelAnswers, forgetFailures } from "../answers.js";
import { Failure, Work } from "../api.js";
import { state, update } from "../state.js";

/** @import {Remark} from "../state.js" */

/** @param {Remark | null} remark */
const abandon = (remark) => update({ errand: null, waiting: [], playing: [], wish: null, remark });

/**
 * Acts on a reply, unless the user has moved on by the time that it comes. A failure
 * changes nothing but the message.
 * @template T
 * @param {(work: Work) => Promise<T>} fetcher
 * @param {(value: T) => void} act must end the errand
 */
export function errand(fetcher, act) {
  const work = new Work();
  update({ errand: work });
  fetcher(work).then(
    (value) => state.errand === work && act(value),
    (failure) => {
      if (!(failure instanceof Failure)) throw failure;
      const text = failure.command ? `${failure.message} Run: ${failure.command}` : failure.message;
      if (state.errand === work) abandon({ text, alarm: true });
    },
  );
}

/** A game's search stays stopped through its later moves, until it is asked for again. */
export function cancel() {
  const { errand: waited, place } = state;
  cancelAnswers();
  if (place.view === "play" && !waited) update({ stopped: place.p });
  // The one errand of "Your board" is to read what was pasted.
  abandon(waited && { text: "Cancelled.", card: place.view === "own" ? "paste" : undefined });
}

export function retry() {
  forgetFailures();
  update({ remark: null, stopped: "" });
}
