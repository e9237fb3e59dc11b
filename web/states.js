// Shows the picker of states, which is also the key to the rule's colours, if the rule has more than two states.

import { byId, focusBoard, make, onClick, setText } from './dom.js';

/** @import { Send } from "./requests.js" */
/** @import { Frame, StateChoice } from "./wire.js" */

/** Beyond this many, states go by number, and only the chosen one shows its name. */
const MOST_NAMED = 6;

/** The part of the page that lists the rule's states, and chooses the state to draw in. */
export class States {
  #send;
  #listed = '';
  #pen = 0;
  /** @type {HTMLInputElement[]} */
  #inputs = [];

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    // After a click, the arrow keys belong to the board again.
    onClick('state-list', (event) => event.detail > 0 && focusBoard());
  }

  /** @param {Frame} frame */
  onDraw({ status: { states, pen } }) {
    const listed = JSON.stringify(states);
    if (listed === this.#listed && pen === this.#pen) return;
    const isNumbered = states.length > MOST_NAMED;
    if (listed !== this.#listed) {
      this.#inputs = states.map((choice) => this.#inputFor(choice));
      const chips = states.map(({ state, name, colour }, place) => {
        const swatch = make('span', { className: 'swatch' });
        swatch.style.background = `rgb(${colour.join(' ')})`;
        return make(
          'label',
          { title: `${state}: ${name}` },
          this.#inputs[place],
          swatch,
          isNumbered ? `${state}` : name,
        );
      });
      byId('state-list').replaceChildren(...chips);
      byId('states').hidden = states.length === 0;
    }
    [this.#listed, this.#pen] = [listed, pen];
    const place = states.findIndex(({ state }) => state === pen);
    if (place < 0) return;
    this.#inputs[place].checked = true;
    this.#inputs[place].scrollIntoView({ block: 'nearest', inline: 'nearest' });
    setText(byId('state-name'), isNumbered ? states[place].name : '');
  }

  /** @param {StateChoice} choice */
  #inputFor({ state, name }) {
    // A click on the chosen state counts too: it takes up the pen again.
    const onclick = () => this.#send({ type: 'pen', state });
    return make('input', { type: 'radio', name: 'state', ariaLabel: name, onclick });
  }
}
