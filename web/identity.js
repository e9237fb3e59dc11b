// The answer to Identify: a card that stays until it is closed or no longer true of the board.

import { byId, focusBoard, make, setText } from './dom.js';

/** @import { Send } from "./transport.js" */
/** @import { Reply } from "./wire.js" */

const BUDGET_FACTOR = 10n;

export class Identity {
  /** @type {Extract<Reply, { type: "identified" }> | undefined} */
  #shown;

  /** @param {Send} send */
  constructor(send) {
    byId('look-further').addEventListener('click', () =>
      send({ type: 'identify', budget: String(BigInt(this.#shown?.budget ?? 0) * BUDGET_FACTOR) }),
    );
    byId('go-to-settled').addEventListener('click', () => {
      send({ type: 'goTo', generation: this.#shown?.settlesAt ?? '' });
      byId('go-to-settled').hidden = true;
      focusBoard();
    });
    byId('close-identity').addEventListener('click', () => {
      if (byId('outline').getAttribute('aria-pressed') === 'true') send({ type: 'command', command: 'outline' });
      byId('identity').hidden = true;
      focusBoard();
    });
  }

  /** @param {Extract<Reply, { type: "identified" }>} reply */
  show(reply) {
    this.#shown = reply;
    byId('identity').hidden = false;
    setText(byId('identity-text'), reply.text);
    byId('identity-facts').replaceChildren(
      ...reply.facts.map(([label, value]) => make('div', {}, make('dt', {}, label), make('dd', {}, value))),
    );
    byId('identity-words').scrollTop = 0;
    byId('look-further').hidden = reply.isProved || reply.isStopped || reply.settlesAt !== null;
    byId('go-to-settled').hidden = reply.settlesAt === null;
  }

  /** @param {number[]} standing */
  keepAnswers(standing) {
    if (this.#shown === undefined || standing.includes(this.#shown.answer)) return;
    [this.#shown, byId('identity').hidden] = [undefined, true];
  }
}
