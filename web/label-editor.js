// Runs the panel that gives the selection a label, changes that or removes it.

import { closeAfter } from './dialogs.js';
import { byId, onClick, onSubmit } from './dom.js';

/** @import { Ask } from "./requests.js" */
/** @import { Frame } from "./wire.js" */

/** The part of the page behind the panel "Label the selection". */
export class LabelEditor {
  /** @type {string | null} The label that the selection has now. */
  #current = null;

  /** @param {Ask} ask */
  constructor(ask) {
    const field = byId('label-text', HTMLInputElement);
    byId('label').addEventListener('show', () => {
      [field.value, byId('remove-label').hidden] = [this.#current ?? '', this.#current === null];
      field.select();
    });
    onSubmit('label-form', () => closeAfter(ask({ type: 'label', text: field.value })));
    onClick('remove-label', () => closeAfter(ask({ type: 'label', text: '' })));
  }

  /** @param {Frame} frame */
  onDraw({ selectedLabel }) {
    this.#current = selectedLabel;
  }
}
