// The answer to Identify: a sentence that stays until it is closed or the board is changed.

import { byId, focusBoard, setText } from './dom.js';

/** @import { Send } from "./transport.js" */
/** @import { Frame, Request } from "./wire.js" */

const BUDGET_FACTOR = 10n;
/** Requests and commands after which the answer may be about other cells or another rule. */
const CHANGES = `open lesson link upload drawing paste restore rule ruleCounts board randomize clear reset toggle undo redo
  cut move delete backOrDelete fill place openInstead nextPhase rotateLeft rotateRight flipX flipY identify cancel`.split(/\s+/);

export class Identity {
  #usualBudget = 0n;
  #budget = 0n;

  /** @param {Send} send */
  constructor(send) {
    byId('look-further').addEventListener('click', () =>
      send({ type: 'identify', budget: String(this.#budget * BUDGET_FACTOR) }),
    );
    byId('close-identity').addEventListener('click', () => {
      this.hide();
      focusBoard();
    });
  }

  /** @param {string} usualBudget */
  offer(usualBudget) {
    this.#usualBudget = BigInt(usualBudget);
    this.hide();
  }

  /**
   * @param {Request} request On its way to the player.
   * @param {Frame | undefined} frame The latest.
   */
  note(request, frame) {
    const name = request.type === 'command' ? request.command : request.type;
    if (name === 'identify') this.#budget = request.type === 'identify' ? BigInt(request.budget) : this.#usualBudget;
    const draws = request.type === 'pointer' && request.phase === 'down' && frame?.status.tool !== 'pan';
    const places = name === 'startOrStop' && frame?.held;
    if (draws || places || CHANGES.includes(name)) this.hide();
  }

  /** @param {{ text: string, isUnknown: boolean }} answer */
  show({ text, isUnknown }) {
    byId('identity').hidden = false;
    setText(byId('identity-text'), text);
    byId('look-further').hidden = !isUnknown;
  }

  hide() {
    byId('identity').hidden = true;
  }
}
