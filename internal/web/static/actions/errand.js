// Actions that wait for a reply, and what the user can do about waiting and failure.

import { cancelAnswers, forgetFailures, forgetTables } from "../answers.js";
import { Failure, Work } from "../api.js";
import { state, update } from "../state.js";

/** @import {Remark} from "../state.js" */

/** @param {Remark | null} remark */
const abandon = (remark) => update({ errand: null, waiting: [], playing: [], remark });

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

export function cancel() {
  cancelAnswers();
  abandon(state.errand && { text: "Cancelled." });
}

export function retry() {
  forgetFailures();
  forgetTables(); // the user may have run the command that a failure gave
  update({ remark: null });
}
