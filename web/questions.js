// What the player asks about a pattern that does not suit the board, and its offer to take back an opening.

import { closeDialog, showDialog } from './dialogs.js';
import { all, byId, focusBoard, setText } from './dom.js';

/** @import { Reply, Status } from "./wire.js" */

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

  /** @param {Reply} reply */
  hear(reply) {
    if (reply.type === 'question') {
      setText(byId('question-text'), reply.text);
      setText(byId('stamp-anyway'), reply.anyway);
      showDialog('question');
    } else if (reply.type === 'undoable') {
      setText(byId('way-back-text'), reply.text);
      [this.#undoMoves, byId('way-back').hidden] = [reply.undoMoves, false];
    }
  }

  /** @param {Status} status */
  note({ undoMoves }) {
    if (undoMoves !== this.#undoMoves) byId('way-back').hidden = true;
  }
}
