// Runs the Settings panel. A setting applies as it is changed, and a typed one on Enter or when its field is left.

import { all, byId, chip, setText } from './dom.js';
import { capitalised } from './numbers.js';
import { Picker } from './picker.js';
import { SCHEMES } from './preferences.js';

/** @import { Preferences } from "./preferences.js" */
/** @import { Ask } from "./requests.js" */
/** @import { Catalogue, Frame, Request, Status, Theme } from "./wire.js" */

const OTHER_EDGE = {
  id: 'other',
  name: 'Set by the rule',
  summary: 'A grid given by a suffix of the rule, such as :K40,30*.',
};
const OTHER_RULE = { id: 'other', name: 'Custom', summary: 'A rule of your own.' };
const COUNT_GROUPS = /** @type {const} */ (['birth', 'survival']);

/** @param {string} group */
const boxesOf = (group) => /** @type {HTMLInputElement[]} */ (all(`#${group} input`));

/** The part of the page behind the panel "Settings". */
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
   * @param {Ask} ask
   * @param {Preferences} preferences
   */
  constructor(ask, preferences) {
    /** @param {Request} request */
    const send = async (request) => (await ask(request)) ?? this.#revert();
    /** @param {string} edge */
    const setBoard = (edge) => {
      if (byId('size', HTMLFormElement).reportValidity())
        send({ type: 'board', width: this.#width.valueAsNumber, height: this.#height.valueAsNumber, edge });
      else this.#revert();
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

    for (const group of COUNT_GROUPS) {
      for (let count = 0; count <= 8; count++) {
        const onchange = () =>
          send({ type: 'ruleCount', isBirth: group === 'birth', count, lives: boxesOf(group)[count].checked });
        byId(group).append(chip(String(count), { type: 'checkbox', onchange }));
      }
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
  onConnect({ edges, rules, themes, engines }) {
    this.#pickers.edge.offer(edges, OTHER_EDGE);
    this.#pickers.preset.offer(rules, OTHER_RULE);
    this.#pickers.theme.offer(themes);
    this.#pickers.engine.offer(engines);
    this.#last = undefined;
  }

  /** @param {Frame} frame */
  onDraw({ status }) {
    this.#fill(status, this.#last);
    this.#last = status;
  }

  /** Puts back the choices after one was refused. Typed text stays, to be corrected. */
  #revert() {
    if (this.#last) this.#fill(this.#last, undefined, false);
  }

  /**
   * Fills in the fields that changed since `before`, and no others, so that a running game does not undo any typing.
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
      this.#pickers.engine.hideChoices(status.unfitEngines.filter((id) => id !== status.engineChoice));
    if (changed('autoStop')) this.#autoStop.checked = status.autoStop;
    if (!changed('rule')) return;
    if (fillsText) this.#rule.value = status.rule;
    this.#pickers.preset.show(status.rule);
    this.#showsHistory.checked = Boolean(status.showsHistory);
    byId('history-field').hidden = status.showsHistory === null;
    byId('theme-unused').hidden = status.states.length === 0;
    this.#fillCounts(status);
  }

  /** @param {Status} status */
  #fillCounts({ ruleCounts }) {
    for (const group of COUNT_GROUPS) {
      boxesOf(group).forEach((box, count) => {
        const lives = ruleCounts?.[group][count];
        Object.assign(box, { disabled: !lives, checked: lives === 'always', indeterminate: lives === 'sometimes' });
      });
    }
    const { birth = [], survival = [] } = ruleCounts ?? {};
    const notes = [
      !ruleCounts && 'These are off, since this rule does not go by counts of the nearest neighbours.',
      ruleCounts && birth.length < 9 && `In this rule a cell has ${birth.length - 1} neighbours.`,
      [...birth, ...survival].includes('sometimes') && 'A dashed count holds only for some places of the neighbours.',
    ];
    setText(byId('counts-note'), notes.filter(Boolean).join(' '));
  }
}
