// Boards and challenges in the page's address, and the browser's Back and Forward between them.

import { closeDialog } from './dialogs.js';
import { currentEntry } from './history-entry.js';
import { readItem, writeItem } from './storage.js';

/** @import { Challenges } from "./challenges.js" */
/** @import { Keeper } from "./keeper.js" */
/** @import { Ask } from "./requests.js" */
/** @import { Status } from "./wire.js" */

/** A link that was on the board when the player failed this often is the likely cause. */
const MOST_ATTEMPTS = 3;
/** Before the id of a history entry: the board that it had when it was left. */
const PARKED = 'gol.parked.';

/** Whatever follows the id is the punctuation of the sentence that held the link. */
const linkedChallenge = () => /^#challenge(?:=|%3D)([a-z\d]*)/i.exec(location.hash)?.[1].toLowerCase();
const hasLink = () => location.hash.startsWith('#gol') || linkedChallenge() !== undefined;

/** A link stays in the address until its board changes. From then on the board is kept like any other. */
export class Links {
  #ask;
  #keeper;
  #challenges;
  #attempts = 0;
  /** @type {number | undefined} That of the board in the address. */
  #revision;
  /** The id of the history entry that the board belongs to. */
  #entry = currentEntry().id;
  #moves = Promise.resolve();

  /**
   * @param {Ask} ask
   * @param {Keeper} keeper
   * @param {Challenges} challenges
   */
  constructor(ask, keeper, challenges) {
    this.#ask = ask;
    this.#keeper = keeper;
    this.#challenges = challenges;
    addEventListener('popstate', () => (this.#moves = this.#moves.then(() => this.#follow())));
  }

  /** Gives the player the link in the address, if there is one. Only the player knows what is inside. */
  async introduce() {
    this.#revision = undefined;
    if (!hasLink()) return;
    if (++this.#attempts > MOST_ATTEMPTS) return this.#leaveAddress();
    this.#keeper.flush();
    const id = linkedChallenge();
    const opened = await (id === undefined
      ? this.#ask({ type: 'link', text: location.hash }, 'linkOpened')
      : this.#challenges.open(id));
    if (!opened) return;
    this.#revision = opened.reply.revision;
    this.#keeper.makeWay(this.#revision);
  }

  /** @param {Status} status */
  note({ revision }) {
    if (this.#revision !== undefined && revision !== this.#revision) this.#leaveAddress();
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
    [this.#revision, this.#attempts] = [undefined, 0];
    closeDialog();
    if (!isInAddress) writeItem('sessionStorage', PARKED + this.#entry, await this.#keeper.park());
    const { id, challenge } = currentEntry();
    this.#entry = id;
    this.#challenges.show(challenge);
    const parked = this.takeParked();
    if (hasLink()) await this.introduce();
    else if (parked) await this.#keeper.bringBack(parked);
  }

  #leaveAddress() {
    this.#revision = undefined;
    if (hasLink()) history.replaceState(history.state, '', location.href.split('#')[0]);
  }
}
