// The line that tells a newcomer what this is. It stays until they do something.

import { byId } from './dom.js';
import { readItem, writeItem } from './storage.js';

/** @import { Keeper } from "./keeper.js" */
/** @import { Status } from "./wire.js" */

const HAS_PLAYED = 'gol.played';

export class FirstVisit {
  #keeper;
  #isNew = readItem('localStorage', HAS_PLAYED) === null;

  /** @param {Keeper} keeper */
  constructor(keeper) {
    this.#keeper = keeper;
  }

  /** @param {Status} status A challenge has words of its own. */
  note({ challenge }) {
    byId('first-visit').hidden = !this.#isNew || this.#keeper.hasFoundBoard || challenge !== null;
  }

  noteDeed() {
    if (this.#isNew) writeItem('localStorage', HAS_PLAYED, '1');
    [this.#isNew, byId('first-visit').hidden] = [false, true];
  }
}
