// Opens the boards and challenges in the page's address, and follows the browser's Back and Forward between them.

import { closeDialog } from './dialogs.js';
import { dismissAll } from './notices.js';
import { newId, readItem, writeItem } from './storage.js';

/** @import { TabBoardStore } from "./tab-board-store.js" */
/** @import { Ask } from "./requests.js" */
/** @import { Status } from "./wire.js" */

/** If the player fails this often with a link on the board, that link is the likely cause. */
const MOST_ATTEMPTS = 3;
/** With a history entry's id after it, this key in session storage names the board that the entry was left with. */
const ENTRY_BOARD_KEY = 'gol.parked.';

/** Returns the id of the challenge in the address, without any punctuation from the sentence that held the link. */
const linkedChallenge = () => /^#challenge(?:=|%3D)([a-z\d]*)/i.exec(location.hash)?.[1].toLowerCase();
/** The start of a link that asks for its board to be run on: `#generation=N&gol3=…`. */
const GENERATION_PREFIX = /^#generation=(\d+)&/;
const hasLink = () =>
  location.hash.startsWith('#gol') || GENERATION_PREFIX.test(location.hash) || linkedChallenge() !== undefined;

/** Returns the id of the entry that the browser's history is at. The id lasts through a reload. */
function currentEntry() {
  if (!history.state?.id) history.replaceState({ id: newId() }, '');
  return /** @type {string} */ (history.state.id);
}

/**
 * The part of the page that opens links. A link stays in the address until its board changes. From then on the board is
 * kept like any other.
 */
export class Links {
  #ask;
  #tabBoard;
  #attempts = 0;
  /** @type {number | undefined} The revision of the board in the address, while a link is open. */
  #revision;
  /** Whether the link in the address failed to open. Such a link stays to be corrected, until the user moves on. */
  #isRefused = false;
  /** The id of the history entry that the board belongs to. */
  #entry = currentEntry();
  #navigations = Promise.resolve();

  /**
   * @param {Ask} ask
   * @param {TabBoardStore} tabBoard
   */
  constructor(ask, tabBoard) {
    this.#ask = ask;
    this.#tabBoard = tabBoard;
    addEventListener('popstate', () => (this.#navigations = this.#navigations.then(() => this.#followHistory())));
  }

  /** Gives the player the link in the address, if there is one. Only the player knows what is inside. */
  async onConnect() {
    [this.#revision, this.#isRefused] = [undefined, false];
    if (!hasLink()) return;
    if (++this.#attempts > MOST_ATTEMPTS) return this.#removeLink();
    this.#tabBoard.flush();
    const [id, generation] = [linkedChallenge(), GENERATION_PREFIX.exec(location.hash)?.[1]];
    const text = location.hash.replace(GENERATION_PREFIX, '#');
    const opened = await this.#ask(id === undefined ? { type: 'link', text } : { type: 'challenge', id }, 'linkOpened');
    this.#isRefused = !opened;
    if (!opened) return;
    this.#revision = opened.reply.revision;
    this.#tabBoard.noteLinkOpened(this.#revision);
    if (generation) this.#ask({ type: 'goTo', generation });
  }

  /** @param {Status} status */
  onStatus({ revision }) {
    if (this.#revision !== undefined && revision !== this.#revision) this.#removeLink();
  }

  onUserAction() {
    if (this.#isRefused) this.#removeLink();
  }

  /** Returns and forgets the id of the board that the current history entry was left with. The id may be empty. */
  takeEntryBoardId() {
    const id = readItem('sessionStorage', ENTRY_BOARD_KEY + this.#entry) ?? '';
    if (id) writeItem('sessionStorage', ENTRY_BOARD_KEY + this.#entry, '');
    return id;
  }

  /** Leaves the board with its history entry, and opens the board of the entry that the browser has moved to. */
  async #followHistory() {
    const isInAddress = this.#revision !== undefined;
    [this.#revision, this.#attempts, this.#isRefused] = [undefined, 0, false];
    closeDialog();
    dismissAll();
    if (!isInAddress) writeItem('sessionStorage', ENTRY_BOARD_KEY + this.#entry, await this.#tabBoard.saveForHistory());
    this.#entry = currentEntry();
    const boardId = this.takeEntryBoardId();
    if (hasLink()) await this.onConnect();
    else if (boardId) await this.#tabBoard.restoreById(boardId);
  }

  #removeLink() {
    [this.#revision, this.#isRefused] = [undefined, false];
    if (hasLink()) history.replaceState(history.state, '', location.href.split('#')[0]);
  }
}
