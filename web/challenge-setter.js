// Runs the form in which a teacher sets a challenge of their own, and gets its link.

import { closeAfter } from './dialogs.js';
import { all, byId, onClick, onSubmit, setText } from './dom.js';
import { dismissAll, notify } from './notices.js';
import { abbreviated } from './numbers.js';
import { LINK_COPIED, addressOf, shareLink } from './sharing.js';

/** @import { Ask } from "./requests.js" */
/** @import { OwnGoal, Status } from "./wire.js" */

/** @param {string} id */
const input = (id) => byId(id, HTMLInputElement);

/** The part of the page behind the form "Set a challenge". */
export class ChallengeSetter {
  #ask;
  #goal = byId('goal', HTMLSelectElement);
  /** @type {Status | undefined} */
  #status;
  /** @type {number | undefined} The round that the form was last shown for. */
  #round;

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
    this.#goal.addEventListener('change', () => this.#updateForm());
    byId('set-challenge').addEventListener('show', () => this.#updateForm());
    onSubmit('challenge-form', async () => {
      dismissAll();
      const link = this.#fragment().then((fragment) => fragment && addressOf(fragment));
      if (await shareLink(link)) notify(`${LINK_COPIED} Pupils press Hand in, and send you a link to their answer.`);
    });
    onClick('try-challenge', async () => {
      const text = byId('challenge-form', HTMLFormElement).reportValidity() && (await this.#fragment());
      if (text) closeAfter(ask({ type: 'link', text }));
    });
  }

  /** @param {Status} status */
  onStatus(status) {
    this.#status = status;
  }

  /** Shows only the fields that the goal needs. The others are disabled, so that the form does not check them. */
  #updateForm() {
    for (const label of all('[data-goal]')) {
      label.hidden = label.dataset.goal !== this.#goal.value;
      label.querySelector('input, textarea')?.toggleAttribute('disabled', label.hidden);
    }
    if (!this.#status) return;
    const { challenge, round, isRandom } = this.#status;
    const population = challenge?.givenPopulation ?? this.#status.population;
    const cells = population === '1' ? 'cell' : `${abbreviated(population)} cells`;
    setText(
      byId('given-count'),
      `Give pupils the ${cells} ${challenge ? 'that this challenge began with' : 'on the board'}`,
    );
    byId('given-field').hidden = population === '0';
    // Random cells are seldom what a teacher means to give.
    if (round !== this.#round) input('is-board-given').checked = !isRandom;
    this.#round = round;
  }

  /** @returns {OwnGoal} */
  #chosenGoal() {
    const kind = /** @type {OwnGoal["kind"]} */ (this.#goal.value);
    if (kind === 'period') return { kind, period: input('goal-period').valueAsNumber };
    if (kind === 'lasts') return { kind, generations: input('goal-generations').valueAsNumber };
    return kind === 'becomes' ? { kind, pattern: byId('goal-pattern', HTMLTextAreaElement).value } : { kind };
  }

  /** Has the player turn the form into a link, and returns what follows the link's `#`. */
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
