// Builds the drop-down lists of Settings and Download.

import { byId, make, setText } from './dom.js';

/** @import { Choice } from "./wire.js" */

/** A drop-down list with a line about the current choice below it. */
export class Picker {
  #select;
  #summary;
  /** @type {Choice[]} */
  #choices = [];

  /**
   * @param {string} id
   * @param {(id: string) => void} onPick
   */
  constructor(id, onPick) {
    this.#select = byId(id, HTMLSelectElement);
    this.#summary = make('p', { id: `${id}-summary`, className: 'hint' });
    this.#select.setAttribute('aria-describedby', this.#summary.id);
    this.#select.parentElement?.after(this.#summary);
    this.#select.addEventListener('change', () => onPick(this.#select.value));
  }

  /**
   * @param {Choice[]} choices
   * @param {Choice} [other] Stands for any value that is not listed, and cannot be picked.
   */
  offer(choices, other) {
    this.#choices = other ? [...choices, other] : choices;
    const options = this.#choices.map((choice) =>
      make(
        'option',
        { value: choice.id, title: choice.summary, disabled: choice === other, hidden: choice === other },
        choice.name,
      ),
    );
    this.#select.replaceChildren(...options);
  }

  /**
   * Hides the choices with these ids, and disables them too, since Safari lists even a hidden option.
   * @param {string[]} ids
   */
  hideChoices(ids) {
    for (const option of this.#select.options) option.disabled = option.hidden = ids.includes(option.value);
  }

  get value() {
    return this.#select.value;
  }

  /**
   * Selects the choice with this id, or else the last choice.
   * @param {string} id
   */
  show(id) {
    const choice = this.#choices.find((known) => known.id === id) ?? this.#choices.at(-1);
    this.#select.value = choice?.id ?? '';
    setText(this.#summary, choice?.summary ?? '');
  }
}
