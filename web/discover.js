// Runs the panel from which the player is asked to find or build things, and shows its offer of a parent.

import { closeAfter } from './dialogs.js';
import { byId, focusBoard, onClick, onSubmit, setText } from './dom.js';
import { notifyWithButton } from './notices.js';

/** @import { Ask } from "./requests.js" */
/** @import { Frame, Reply } from "./wire.js" */
/** @typedef {'buildOscillator' | 'buildGun' | 'closeLoop' | 'testPeriod'} PeriodRequest */

/** The part of the page behind the panel "Discover". */
export class Discover {
  #ask;

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
    const [words, period, speed] = ['message', 'fill-period', 'fill-speed'].map((id) => byId(id, HTMLInputElement));
    onSubmit('message-form', () => closeAfter(ask({ type: 'writeMessage', words: words.value })));
    onClick('find-parent', () => closeAfter(ask({ type: 'command', command: 'findParent' })));
    onClick('complete', () => closeAfter(ask({ type: 'command', command: 'completeStillLife' })));
    onClick('find-catalyst', () => closeAfter(ask({ type: 'command', command: 'findCatalyst' })));
    onSubmit('oscillator-form', () => closeAfter(ask({ type: 'fillWithOscillator', period: period.value })));
    onSubmit('ship-form', () => closeAfter(ask({ type: 'fillWithShip', speed: speed.value || speed.placeholder })));
    const cycle = byId('build-period', HTMLInputElement);
    onSubmit('build-form', ({ submitter }) => {
      const type = /** @type {PeriodRequest} */ (submitter?.getAttribute('value') ?? 'buildOscillator');
      closeAfter(ask({ type, period: cycle.value }));
    });
  }

  /** @param {Reply} reply */
  onReply(reply) {
    if (reply.type !== 'parentOffer') return;
    notifyWithButton(reply.text, 'Find a parent', () => {
      this.#ask({ type: 'command', command: 'findParent' });
      focusBoard();
    });
  }

  /** @param {Frame} frame */
  onDraw({ selection, extent }) {
    const size = selection && extent?.join(' by ');
    setText(byId('fill-title'), size ? `For the ${size} selection` : 'For a selection');
    [byId('fill-hint').hidden, byId('fillings', HTMLFieldSetElement).disabled] = [Boolean(size), !size];
  }
}
