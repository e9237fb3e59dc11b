// Boards leaving and joining My boards as files: backups, and pattern files that are opened several at a time.

import { backupFile, readBackup } from './backup-file.js';
import { byId, focusBoard } from './dom.js';
import { download } from './downloads.js';
import { notify } from './notices.js';
import { counted } from './numbers.js';
import { isSolved, markSolved } from './progress.js';
import * as storage from './storage.js';
import { tooLargeToSend } from './transport.js';

/** @import { BackedUp } from "./backup-file.js" */
/** @import { Drawings } from "./drawings.js" */
/** @import { Keeper } from "./keeper.js" */
/** @import { Channel } from "./requests.js" */
/** @import { Drawing } from "./storage.js" */
/** @import { Catalogue, Reply } from "./wire.js" */
/** @typedef {{ drawing: Drawing, fingerprint: string }} Described */

/** Holds the time from which a backup is offered. It is empty while the last backup has all the work. */
const OFFER_AT = 'gol.backup-due';
/** The offer comes once there is some work to lose, and then no more than once a day. */
const OFFER_AFTER_MS = { work: 10 * 60_000, refusal: 24 * 3600_000 };

/** @param {unknown} error */
const causeOf = (error) =>
  error instanceof DOMException ? storage.refusalOf(error) : /** @type {Error} */ (error).message;

export class Backups {
  #player;
  #keeper;
  #drawings;
  /** @type {Catalogue | undefined} */
  #catalogue;
  /** @type {Promise<unknown>} Files are added one after another, so that each finds those before it. */
  #additions = Promise.resolve();

  /**
   * @param {Channel} player
   * @param {Keeper} keeper
   * @param {Drawings} drawings
   */
  constructor(player, keeper, drawings) {
    this.#player = player;
    this.#keeper = keeper;
    this.#drawings = drawings;
    for (const id of ['back-up', 'take-backup']) byId(id).addEventListener('click', () => this.#backUpAll());
    byId('decline-backup').addEventListener('click', () => {
      this.#putOffOffer(OFFER_AFTER_MS.refusal);
      focusBoard();
    });
  }

  /** @param {Catalogue} catalogue */
  welcome(catalogue) {
    this.#catalogue = catalogue;
    this.#offerIfDue();
  }

  /** @param {Reply} reply */
  hear(reply) {
    if (reply.type !== 'drawing') return;
    if (storage.readItem('localStorage', OFFER_AT)) this.#offerIfDue();
    else this.#putOffOffer(OFFER_AFTER_MS.work);
  }

  /**
   * Has the player read a stored board, and throws an error if it cannot.
   * @param {Omit<Drawing, "version">} drawing
   * @returns {Promise<Described>}
   */
  async describe({ id, name, editedAt, session }) {
    if (new Blob([JSON.stringify(session + name)]).size > (this.#catalogue?.largestMessage ?? 0) - 1024)
      throw new Error('it is too large for the page');
    const { answer, error } = await this.#player.attempt(
      { type: 'drawing', action: 'describe', session, name },
      'described',
    );
    if (!answer) throw new Error(error ?? 'the connection to gol is lost');
    const { likeness, fingerprint } = answer.reply;
    const drawing = {
      ...likeness,
      version: storage.DRAWING_VERSION,
      id,
      name: likeness.name ?? name,
      editedAt,
      session,
    };
    return { drawing, fingerprint };
  }

  /** @param {Drawing} drawing It gets a file of its own, since no pattern format holds both a start and later edits. */
  async backUpOne(drawing) {
    try {
      const boards = [entryOf(await this.describe(drawing))];
      download(`${drawing.name.slice(0, 60)}.gol-boards.json`, backupFile({ boards, solved: [] }));
      notify(
        'This file holds the board with its start and its edits. For other programs, open the board and use File.',
      );
    } catch (error) {
      notify(causeOf(error), true);
    }
  }

  /**
   * Adds all that a backup holds, or else throws an error and adds nothing.
   * @param {File} file
   */
  async restore(file) {
    const { boards, solved } = await readBackup(file);
    const described = [];
    for (const board of boards) {
      const read = await this.describe(board).catch((error) =>
        Promise.reject(new Error(`“${board.name}”: ${error.message}`)),
      );
      if (read.drawing.population !== board.population) throw new Error(`“${board.name}” is damaged`);
      described.push(read);
    }
    const outcome = await this.#add(described);
    const newlySolved = this.#challengeIds().filter((id) => solved.includes(id) && !isSolved(id));
    newlySolved.forEach(markSolved);
    return { ...outcome, solved: newlySolved.length };
  }

  /**
   * Adds a pattern file as a board, or else throws an error.
   * @param {File} file
   */
  async addPattern(file) {
    const largest = this.#catalogue?.largestMessage ?? Infinity;
    if (file.size > largest) throw new Error(`it is ${tooLargeToSend(largest)}`);
    const request = /** @type {const} */ ({ type: 'upload', name: file.name, purpose: 'store' });
    const { answer, error } = await this.#player.attempt(request, 'described', await file.arrayBuffer());
    if (!answer) throw new Error(error ?? 'the connection to gol is lost');
    const { likeness, fingerprint } = answer.reply;
    const record = { version: storage.DRAWING_VERSION, id: storage.newId(), editedAt: Date.now() };
    const session = new TextDecoder().decode(answer.payload);
    const drawing = { ...likeness, ...record, name: likeness.name ?? file.name, session };
    return { ...(await this.#add([{ drawing, fingerprint }])), solved: 0 };
  }

  #challengeIds() {
    return this.#catalogue?.challenges.map(({ id }) => id) ?? [];
  }

  /** Every stored board that can be read, and the names of any others. */
  async #describeAll() {
    await this.#keeper.flush();
    await this.#drawings.flush();
    const [boards, unread] = [/** @type {Described[]} */ ([]), /** @type {string[]} */ ([])];
    for (const { id, name } of await storage.listDrawings()) {
      const drawing = await storage.readDrawing(id);
      const read =
        drawing?.version === storage.DRAWING_VERSION && (await this.describe(drawing).catch(() => undefined));
      if (read) boards.push(read);
      else unread.push(name);
    }
    return { boards, unread };
  }

  /**
   * Adds the boards that are not here yet. Gives the ids that they all have here, and how many are new.
   * @param {Described[]} boards
   */
  #add(boards) {
    const addition = this.#additions.then(async () => {
      const unmatched = new Set((await this.#describeAll()).boards);
      /** @type {Map<Described, string>} */
      const ids = new Map();
      // A stored board stands for only one that comes in, and first for the one that has its id.
      for (const needsId of [true, false]) {
        for (const board of boards.filter((board) => !ids.has(board))) {
          const twin = [...unmatched].find(
            ({ drawing, fingerprint }) =>
              fingerprint === board.fingerprint && (!needsId || drawing.id === board.drawing.id),
          );
          if (twin && unmatched.delete(twin)) ids.set(board, twin.drawing.id);
        }
      }
      const fresh = boards.filter((board) => !ids.has(board)).map(({ drawing }) => drawing);
      const added = await storage.DRAWINGS.transact('readwrite', (store) => storage.addDrawingsTo(store, fresh));
      return { ids: [...added.map(({ id }) => id), ...ids.values()], added: added.length };
    });
    this.#additions = addition.catch(() => undefined);
    return addition.catch((error) => Promise.reject(new Error(causeOf(error))));
  }

  async #backUpAll() {
    try {
      const [{ boards, unread }, solved] = [await this.#describeAll(), this.#challengeIds().filter(isSolved)];
      if (unread.length > 0)
        notify(`the backup lacks ${unread.map((name) => `“${name}”`).join(', ')}, which cannot be read`, true);
      if (boards.length + solved.length === 0) return notify('There is nothing to back up yet.');
      const today = new Date().toLocaleDateString('sv');
      download(`gol-boards-${today}.json`, backupFile({ boards: boards.map(entryOf), solved }));
      storage.writeItem('localStorage', OFFER_AT, '');
      byId('backup-offer').hidden = true;
      notify(`Backed up ${counted(boards.length, 'board')} and ${counted(solved.length, 'solved challenge')}.`);
    } catch (error) {
      notify(causeOf(error), true);
    }
  }

  /** @param {number} delay In milliseconds. */
  #putOffOffer(delay) {
    storage.writeItem('localStorage', OFFER_AT, String(Date.now() + delay));
    byId('backup-offer').hidden = true;
  }

  async #offerIfDue() {
    const isDue = Date.now() >= Number(storage.readItem('localStorage', OFFER_AT) || Infinity);
    if (isDue && !(await navigator.storage?.persisted?.())) byId('backup-offer').hidden = false;
  }
}

/** @type {(board: Described) => BackedUp} */
const entryOf = ({ drawing: { id, name, editedAt, population = '', session } }) => ({
  id,
  name,
  editedAt,
  population,
  session,
});
