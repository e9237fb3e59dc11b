// Shows the line that tells a newcomer what the page is.

import { byId } from './dom.js';
import { readItem, writeItem } from './storage.js';

/** @import { TabBoardStore } from "./tab-board-store.js" */
/** @import { Status } from "./wire.js" */

const HAS_PLAYED_KEY = 'gol.played';

/** The part of the page that shows the line for newcomers, until the user does something. */
export class FirstVisit {
  #tabBoard;
  #isNew = readItem('localStorage', HAS_PLAYED_KEY) === null;

  /** @param {TabBoardStore} tabBoard */
  constructor(tabBoard) {
    this.#tabBoard = tabBoard;
  }

  /**
   * Hides the line from a returning user, and during a challenge, which has words of its own.
   * @param {Status} status
   */
  onStatus({ challenge, running }) {
    // A pattern's script may have pressed Start already.
    this.#isNew &&= !running;
    byId('first-visit').hidden = !this.#isNew || this.#tabBoard.hasFoundBoard || challenge !== null;
  }

  onUserAction() {
    if (this.#isNew) writeItem('localStorage', HAS_PLAYED_KEY, '1');
    [this.#isNew, byId('first-visit').hidden] = [false, true];
  }
}
