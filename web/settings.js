// The settings panel. Each setting applies as it is changed: a typed one, on Enter or when it is left.

import { all, byId, chip } from './dom.js';
import { capitalised } from './numbers.js';
import { Picker } from './picker.js';
import { SCHEMES } from './preferences.js';

/** @import { Preferences } from "./preferences.js" */
/** @import { Send } from "./transport.js" */
/** @import { Catalogue, Status, Theme } from "./wire.js" */

const OTHER_EDGE = {
  id: 'other',
  name: 'Set by the rule',
  summary: 'A grid given by a suffix of the rule, such as :K40,30*.',
};
const OTHER_RULE = { id: 'other', name: 'Custom', summary: 'A rule of your own.' };
const COUNT_GROUPS = ['birth', 'survival'];

/** @param {string} group */
const boxesOf = (group) => /** @type {HTMLInputElement[]} */ (all(`#${group} input`));

export class Settings {
  #pickers;
  #width = byId('width', HTMLInputElement);
  #height = byId('height', HTMLInputElement);
  #rule = byId('rule', HTMLInputElement);
  #autoStop = byId('auto-stop', HTMLInputElement);
  #showsHistory = byId('shows-history', HTMLInputElement);
  /** @type {Status | undefined} */
  #last;

  /**
   * @param {Send} send
   * @param {Preferences} preferences
   */
  constructor(send, preferences) {
    /** @param {string} edge */
    const setBoard = (edge) => {
      if (byId('size', HTMLFormElement).reportValidity())
        send({ type: 'board', width: this.#width.valueAsNumber, height: this.#height.valueAsNumber, edge });
      else this.revert();
    };
    this.#pickers = {
      edge: new Picker('edge', setBoard),
      preset: new Picker('preset', (text) => send({ type: 'rule', text })),
      theme: new Picker('theme', (id) => preferences.setLook({ theme: /** @type {Theme} */ (id) })),
      engine: new Picker('engine', (id) => send({ type: 'engine', id })),
    };
    byId('size').addEventListener('change', () => setBoard(this.#pickers.edge.value));
    this.#rule.addEventListener(
      'change',
      () => this.#rule.reportValidity() && send({ type: 'rule', text: this.#rule.value }),
    );
    this.#autoStop.addEventListener('change', () => send({ type: 'autoStop', on: this.#autoStop.checked }));
    this.#showsHistory.addEventListener('change', () => send({ type: 'command', command: 'history' }));

    const sendCounts = () => {
      const [birth, survival] = COUNT_GROUPS.map((group) =>
        boxesOf(group).flatMap((box, count) => (box.checked ? [count] : [])),
      );
      send({ type: 'ruleCounts', birth, survival });
    };
    for (const group of COUNT_GROUPS) {
      byId(group).append(
        ...Array.from({ length: 9 }, (_, count) => chip(String(count), { type: 'checkbox', onchange: sendCounts })),
      );
    }
    for (const scheme of SCHEMES) {
      const onchange = () => preferences.setLook({ scheme });
      byId('scheme').append(
        chip(capitalised(scheme), { type: 'radio', name: 'scheme', checked: scheme === preferences.scheme, onchange }),
      );
    }
    byId('settings').addEventListener('close', () => this.#last && this.#fill(this.#last, undefined));
  }

  /** @param {Catalogue} catalogue */
  offer({ edges, rules, themes, engines }) {
    this.#pickers.edge.offer(edges, OTHER_EDGE);
    this.#pickers.preset.offer(rules, OTHER_RULE);
    this.#pickers.theme.offer(themes);
    this.#pickers.engine.offer(engines);
    this.#last = undefined;
  }

  /** @param {Status} status */
  show(status) {
    this.#fill(status, this.#last);
    this.#last = status;
  }

  /** Puts back the choices after one was refused. Typed text stays, to be corrected. */
  revert() {
    if (this.#last) this.#fill(this.#last, undefined, false);
  }

  /**
   * Touches only what changed since `before`, so that a running game does not undo what is being typed.
   * @param {Status} status
   * @param {Status | undefined} before
   */
  #fill(status, before, fillsText = true) {
    /** @param {keyof Status} field */
    const changed = (field) => status[field] !== before?.[field];
    if (changed('width') && fillsText) this.#width.value = String(status.width);
    if (changed('height') && fillsText) this.#height.value = String(status.height);
    if (changed('edge')) this.#pickers.edge.show(status.edge);
    if (changed('theme')) this.#pickers.theme.show(status.theme);
    if (changed('engineChoice')) this.#pickers.engine.show(status.engineChoice);
    if (changed('engineChoice') || String(status.unfitEngines) !== String(before?.unfitEngines))
      this.#pickers.engine.withhold(status.unfitEngines.filter((id) => id !== status.engineChoice));
    if (changed('autoStop')) this.#autoStop.checked = status.autoStop;
    if (!changed('rule')) return;
    if (fillsText) this.#rule.value = status.rule;
    this.#pickers.preset.show(status.rule);
    this.#showsHistory.checked = Boolean(status.showsHistory);
    byId('history-field').hidden = status.showsHistory === null;
    byId('theme-unused').hidden = status.states.length === 0;
    COUNT_GROUPS.forEach((group, index) => {
      boxesOf(group).forEach((box, count) => (box.checked = status.ruleCounts?.[index].includes(count) ?? false));
    });
  }
}
