// Boards in the page's address. Only the player knows what is inside a link.

import { closeDialog } from './dialogs.js';
import { byId, focusBoard } from './dom.js';
import { copyToClipboard } from './files.js';

/** @import { Keeper } from "./keeper.js" */
/** @import { Ask } from "./requests.js" */
/** @import { Status } from "./wire.js" */

/** A link that was on the board when the player failed this often is the likely cause. */
const MOST_ATTEMPTS = 3;

const hasLink = () => location.hash.startsWith('#gol');
const bareAddress = () => location.href.split('#')[0];

/** A link stays in the address until its board changes. From then on the board is kept like any other. */
export class Links {
  #ask;
  #keeper;
  #attempts = 0;
  /** @type {number | undefined} That of the board in the address. */
  #revision;

  /**
   * @param {Ask} ask
   * @param {Keeper} keeper
   */
  constructor(ask, keeper) {
    this.#ask = ask;
    this.#keeper = keeper;
    byId('share').addEventListener('click', () => ask({ type: 'share' }));
    byId('decline-file').addEventListener('click', withdrawFile);
    addEventListener('hashchange', () => {
      this.#attempts = 0;
      closeDialog();
      this.introduce();
    });
  }

  /** Gives the player the link in the address, if there is one. */
  async introduce() {
    this.#revision = undefined;
    if (!hasLink()) return;
    if (++this.#attempts > MOST_ATTEMPTS) return this.#leaveAddress();
    this.#keeper.flush();
    const opened = await this.#ask({ type: 'link', text: location.hash }, 'linkOpened');
    if (!opened) return;
    this.#revision = opened.reply.revision;
    this.#keeper.makeWay(this.#revision);
  }

  /** @param {Status} status */
  note({ revision }) {
    if (this.#revision !== undefined && revision !== this.#revision) this.#leaveAddress();
  }

  /** @param {string} fragment */
  copy(fragment) {
    byId('too-large').hidden = true;
    copyToClipboard(`${bareAddress()}#${fragment}`, 'Link copied.');
  }

  /** @param {string} format */
  offerFile(format) {
    byId('too-large').hidden = false;
    byId('take-file').onclick = () => {
      this.#ask({ type: 'export', format, scope: 'board' });
      withdrawFile();
    };
    byId('take-file').focus();
  }

  #leaveAddress() {
    this.#revision = undefined;
    if (hasLink()) history.replaceState(null, '', bareAddress());
  }
}

function withdrawFile() {
  byId('too-large').hidden = true;
  focusBoard();
}
