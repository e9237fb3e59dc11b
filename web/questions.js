// What the player asks about a pattern that does not suit the board, and its offer to take back an opening.

import { closeDialog, showDialog } from './dialogs.js';
import { all, byId, focusBoard, setText } from './dom.js';

/** @import { Status } from "./wire.js" */

export class Questions {
  /** @type {number | undefined} While the status has these, Undo is the way back. */
  #undoMoves;

  /** The buttons send their commands as all others do. */
  constructor() {
    for (const button of all('#answers button, #way-back button')) {
      button.addEventListener('click', () => {
        byId('way-back').hidden = true;
        closeDialog();
        focusBoard();
      });
    }
  }

  /** @param {{ text: string, anyway: string }} question */
  ask({ text, anyway }) {
    setText(byId('question-text'), text);
    setText(byId('stamp-anyway'), anyway);
    showDialog('question');
  }

  /** @param {{ text: string, undoMoves: number }} news */
  offerWayBack({ text, undoMoves }) {
    setText(byId('way-back-text'), text);
    [this.#undoMoves, byId('way-back').hidden] = [undoMoves, false];
  }

  /** @param {Status} status */
  note({ undoMoves }) {
    if (undoMoves !== this.#undoMoves) byId('way-back').hidden = true;
  }
}
