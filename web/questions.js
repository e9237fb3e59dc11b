// Shows what the player asks about a pattern that does not suit the board, and its offer to take back an opening.

import { closeDialog, showDialog } from './dialogs.js';
import { all, byId, focusBoard, setText } from './dom.js';

/** @import { Reply, Status } from "./wire.js" */

/** The part of the page that shows the player's questions and its offer of Undo. */
export class Questions {
  /** @type {number | undefined} The status's `undoMoves` when Undo was offered. The offer goes when that changes. */
  #undoMoves;

  /** Makes the buttons close the question or the offer. `Controls` sends their commands, as for any button. */
  constructor() {
    for (const button of all('#answers button, #undo-offer button')) {
      button.addEventListener('click', () => {
        byId('undo-offer').hidden = true;
        closeDialog();
        focusBoard();
      });
    }
  }

  /** @param {Reply} reply */
  onReply(reply) {
    if (reply.type === 'question') {
      setText(byId('question-text'), reply.text);
      setText(byId('stamp-anyway'), reply.anyway);
      showDialog('question');
    } else if (reply.type === 'undoable') {
      setText(byId('undo-offer-text'), reply.text);
      [this.#undoMoves, byId('undo-offer').hidden] = [reply.undoMoves, false];
    }
  }

  /** @param {Status} status */
  onStatus({ undoMoves }) {
    if (undoMoves !== this.#undoMoves) byId('undo-offer').hidden = true;
  }
}
