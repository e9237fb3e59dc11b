// Boards and challenges in the page's address, and the browser's Back and Forward between them.

import { closeDialog } from './dialogs.js';
import { dismissAll } from './notices.js';
import { newId, readItem, writeItem } from './storage.js';

/** @import { Keeper } from "./keeper.js" */
/** @import { Ask } from "./requests.js" */
/** @import { Status } from "./wire.js" */

/** A link that was on the board when the player failed this often is the likely cause. */
const MOST_ATTEMPTS = 3;
/** Before the id of a history entry: the board that it had when it was left. */
const PARKED = 'gol.parked.';

/** Whatever follows the id is the punctuation of the sentence that held the link. */
const linkedChallenge = () => /^#challenge(?:=|%3D)([a-z\d]*)/i.exec(location.hash)?.[1].toLowerCase();
/** A link may ask for its board to be run on: `#generation=N&gol3=…`. */
const LATER = /^#generation=(\d+)&/;
const hasLink = () => location.hash.startsWith('#gol') || LATER.test(location.hash) || linkedChallenge() !== undefined;

/** The id of the entry that the browser's history is at. It lasts through a reload. */
function currentEntry() {
  if (!history.state?.id) history.replaceState({ id: newId() }, '');
  return /** @type {string} */ (history.state.id);
}

/** A link stays in the address until its board changes. From then on the board is kept like any other. */
export class Links {
  #ask;
  #keeper;
  #attempts = 0;
  /** @type {number | undefined} That of the board in the address. */
  #revision;
  /** The link in the address could not be opened. It stays there to be corrected, until the user moves on. */
  #isRefused = false;
  /** The id of the history entry that the board belongs to. */
  #entry = currentEntry();
  #moves = Promise.resolve();

  /**
   * @param {Ask} ask
   * @param {Keeper} keeper
   */
  constructor(ask, keeper) {
    this.#ask = ask;
    this.#keeper = keeper;
    addEventListener('popstate', () => (this.#moves = this.#moves.then(() => this.#follow())));
  }

  /** Gives the player the link in the address, if there is one. Only the player knows what is inside. */
  async welcome() {
    [this.#revision, this.#isRefused] = [undefined, false];
    if (!hasLink()) return;
    if (++this.#attempts > MOST_ATTEMPTS) return this.#leaveAddress();
    this.#keeper.flush();
    const [id, generation] = [linkedChallenge(), LATER.exec(location.hash)?.[1]];
    const text = location.hash.replace(LATER, '#');
    const opened = await this.#ask(id === undefined ? { type: 'link', text } : { type: 'challenge', id }, 'linkOpened');
    this.#isRefused = !opened;
    if (!opened) return;
    this.#revision = opened.reply.revision;
    this.#keeper.makeWay(this.#revision);
    if (generation) this.#ask({ type: 'goTo', generation });
  }

  /** @param {Status} status */
  note({ revision }) {
    if (this.#revision !== undefined && revision !== this.#revision) this.#leaveAddress();
  }

  noteDeed() {
    if (this.#isRefused) this.#leaveAddress();
  }

  /** The id of the board that this entry was left with, or empty. */
  takeParked() {
    const id = readItem('sessionStorage', PARKED + this.#entry) ?? '';
    if (id) writeItem('sessionStorage', PARKED + this.#entry, '');
    return id;
  }

  /** Leaves the board with its entry, and takes up that of the entry which the browser has moved to. */
  async #follow() {
    const isInAddress = this.#revision !== undefined;
    [this.#revision, this.#attempts, this.#isRefused] = [undefined, 0, false];
    closeDialog();
    dismissAll();
    if (!isInAddress) writeItem('sessionStorage', PARKED + this.#entry, await this.#keeper.park());
    this.#entry = currentEntry();
    const parked = this.takeParked();
    if (hasLink()) await this.welcome();
    else if (parked) await this.#keeper.bringBack(parked);
  }

  #leaveAddress() {
    [this.#revision, this.#isRefused] = [undefined, false];
    if (hasLink()) history.replaceState(history.state, '', location.href.split('#')[0]);
  }
}
