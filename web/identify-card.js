// Shows the answer to Identify, and the panel of its figures.

import { byId, focusBoard, make, onClick, setText } from './dom.js';

/** @import { Send } from "./requests.js" */
/** @import { Fact, Reply, Status } from "./wire.js" */

const BUDGET_FACTOR = 10n;

/** @param {Fact} fact */
const rowOf = ({ label, value, meaning }) =>
  make('div', {}, make('dt', {}, label), make('dd', {}, value), make('dd', { className: 'hint' }, meaning));

/** The part of the page that shows Identify's answer, until the user closes it or it is no longer true. */
export class IdentifyCard {
  /** @type {Extract<Reply, { type: "identified" }> | undefined} */
  #shown;

  /** @param {Send} send */
  constructor(send) {
    onClick('look-further', () =>
      send({ type: 'identify', budget: String(BigInt(this.#shown?.budget ?? 0) * BUDGET_FACTOR) }),
    );
    onClick('go-to-settled', () => {
      send({ type: 'goTo', generation: this.#shown?.settlesAt ?? '' });
      byId('go-to-settled').hidden = true;
      focusBoard();
    });
    onClick('show-recipe', () => {
      send({ type: 'command', command: 'showRecipe' });
      focusBoard();
    });
    byId('figures').addEventListener('show', () => {
      setText(byId('figures-text'), this.#shown?.text ?? '');
      byId('identity-facts').replaceChildren(...(this.#shown?.facts ?? []).map(rowOf));
    });
    onClick('close-identity', () => {
      if (byId('outline').getAttribute('aria-pressed') === 'true') send({ type: 'command', command: 'outline' });
      byId('identity').hidden = true;
      focusBoard();
    });
  }

  /** @param {Reply} reply */
  onReply(reply) {
    if (reply.type !== 'identified') return;
    this.#shown = reply;
    byId('identity').hidden = false;
    setText(byId('identity-text'), reply.text);
    byId('identity-words').scrollTop = 0;
    byId('look-further').hidden = reply.isProved || reply.isStopped || reply.settlesAt !== null;
    byId('go-to-settled').hidden = reply.settlesAt === null;
    byId('show-recipe').hidden = !reply.hasRecipe;
  }

  /** @param {Status} status */
  onStatus({ answers }) {
    if (this.#shown === undefined || answers.includes(this.#shown.answer)) return;
    [this.#shown, byId('identity').hidden] = [undefined, true];
  }
}
