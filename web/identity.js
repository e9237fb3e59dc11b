// The answer to Identify: a sentence that stays until it is closed or no longer true of the board.

import { byId, focusBoard, setText } from './dom.js';

/** @import { Send } from "./transport.js" */

const BUDGET_FACTOR = 10n;

export class Identity {
  /** That of the answer shown. */
  #budget = 0n;
  /** @type {number | undefined} */
  #answer;

  /** @param {Send} send */
  constructor(send) {
    byId('look-further').addEventListener('click', () =>
      send({ type: 'identify', budget: String(this.#budget * BUDGET_FACTOR) }),
    );
    byId('close-identity').addEventListener('click', () => {
      this.keepAnswers([]);
      focusBoard();
    });
  }

  /** @param {{ text: string, isUnknown: boolean, budget: string, answer: number }} reply */
  show({ text, isUnknown, budget, answer }) {
    [this.#budget, this.#answer] = [BigInt(budget), answer];
    byId('identity').hidden = false;
    setText(byId('identity-text'), text);
    byId('look-further').hidden = !isUnknown;
  }

  /** @param {number[]} standing */
  keepAnswers(standing) {
    if (this.#answer === undefined || standing.includes(this.#answer)) return;
    [this.#answer, byId('identity').hidden] = [undefined, true];
  }
}
