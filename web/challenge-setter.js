// The form in which a teacher sets a challenge of their own, and gets its link.

import { closeAfter } from './dialogs.js';
import { all, byId, onSubmit, setText } from './dom.js';
import { notify } from './notices.js';
import { abbreviated } from './numbers.js';
import { LINK_COPIED, addressOf, shareLink } from './sharing.js';

/** @import { Ask } from "./requests.js" */
/** @import { OwnGoal, Status } from "./wire.js" */

/** @param {string} id */
const input = (id) => byId(id, HTMLInputElement);

export class ChallengeSetter {
  #ask;
  #goal = byId('goal', HTMLSelectElement);
  #population = '0';

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
    this.#goal.addEventListener('change', () => this.#suitForm());
    byId('set-challenge').addEventListener('show', () => this.#suitForm());
    onSubmit('challenge-form', async () => {
      const link = this.#fragment().then((fragment) => fragment && addressOf(fragment));
      if (await shareLink(link)) notify(`${LINK_COPIED} Pupils press Hand in, and send you a link to their answer.`);
    });
    byId('try-challenge').addEventListener('click', async () => {
      const text = byId('challenge-form', HTMLFormElement).reportValidity() && (await this.#fragment());
      if (text) closeAfter(ask({ type: 'link', text }));
    });
  }

  /** @param {Status} status */
  note({ population }) {
    this.#population = population;
  }

  /** Shows only the fields that the goal needs. The others are disabled, so that the form does not check them. */
  #suitForm() {
    for (const label of all('[data-goal]')) {
      label.hidden = label.dataset.goal !== this.#goal.value;
      label.querySelector('input, textarea')?.toggleAttribute('disabled', label.hidden);
    }
    const count = this.#population === '1' ? 'cell' : `${abbreviated(this.#population)} cells`;
    setText(byId('given-count'), `Give pupils the ${count} on the board`);
    byId('given-field').hidden = this.#population === '0';
  }

  /** @returns {OwnGoal} */
  #chosenGoal() {
    const kind = /** @type {OwnGoal["kind"]} */ (this.#goal.value);
    if (kind === 'period') return { kind, period: input('goal-period').valueAsNumber };
    if (kind === 'lasts') return { kind, generations: input('goal-generations').valueAsNumber };
    return kind === 'becomes' ? { kind, pattern: byId('goal-pattern', HTMLTextAreaElement).value } : { kind };
  }

  async #fragment() {
    const most = input('most-added');
    const terms = {
      goal: this.#chosenGoal(),
      mostAdded: most.value ? most.valueAsNumber : null,
      words: input('words').value,
    };
    const link = await this.#ask(
      { type: 'setChallenge', terms, isBoardGiven: input('is-board-given').checked },
      'link',
    );
    return link?.reply.fragment;
  }
}
