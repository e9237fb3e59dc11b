// Moves boards out of and into My boards as files: backups, and pattern files that are opened several at a time.

import { backupFile, isBackup, readBackup } from './backup-file.js';
import { byId, focusBoard, onClick } from './dom.js';
import { download } from './downloads.js';
import { notify } from './notices.js';
import { counted } from './numbers.js';
import { isSolved, markSolved } from './progress.js';
import * as storage from './storage.js';
import { tooLargeToSend } from './transport.js';

/** @import { BackupEntry } from "./backup-file.js" */
/** @import { Drawings } from "./drawings.js" */
/** @import { TabBoardStore } from "./tab-board-store.js" */
/** @import { Channel } from "./requests.js" */
/** @import { Drawing } from "./storage.js" */
/** @import { Catalogue, Reply, Request } from "./wire.js" */
/** @typedef {{ drawing: Drawing, fingerprint: string }} Described A drawing, and a hash of its cells and edits. */

/**
 * The key in local storage of the time from which a backup is offered. The value is empty while the last backup has all
 * the work.
 */
const OFFER_TIME_KEY = 'gol.backup-due';
/** A backup is offered once there is some work to lose, and then no more than once a day. */
const OFFER_AFTER_MS = { work: 10 * 60_000, refusal: 24 * 3600_000 };

/** @param {unknown} error */
const causeOf = (error) =>
  error instanceof DOMException ? storage.describeFailure(error) : /** @type {Error} */ (error).message;

/** @type {(error: unknown) => Promise<never>} Throws an error whose message is fit for the user. */
const rethrowForUser = (error) => Promise.reject(new Error(causeOf(error)));

/** The part of the page that offers and makes backups, and adds files to My boards. */
export class Backups {
  #player;
  #tabBoard;
  #drawings;
  /** @type {Catalogue | undefined} */
  #catalogue;
  /** @type {Promise<unknown>} The last call of `addFiles`. Calls take turns, so each finds what the others added. */
  #additions = Promise.resolve();

  /**
   * @param {Channel} player
   * @param {TabBoardStore} tabBoard
   * @param {Drawings} drawings
   */
  constructor(player, tabBoard, drawings) {
    this.#player = player;
    this.#tabBoard = tabBoard;
    this.#drawings = drawings;
    for (const id of ['back-up', 'take-backup']) onClick(id, () => this.#backUpAll());
    onClick('decline-backup', () => {
      this.#putOffOffer(OFFER_AFTER_MS.refusal);
      focusBoard();
    });
  }

  /** @param {Catalogue} catalogue */
  onConnect(catalogue) {
    this.#catalogue = catalogue;
    this.#offerIfDue();
  }

  /** @param {Reply} reply */
  onReply(reply) {
    if (reply.type !== 'drawing') return;
    if (storage.readItem('localStorage', OFFER_TIME_KEY)) this.#offerIfDue();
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
    const { reply } = await this.#askToDescribe({ type: 'drawing', action: 'describe', session, name });
    return describedBy(reply, { id, name, editedAt, session });
  }

  /**
   * Downloads one drawing as a backup file, since no pattern format holds both a start and later edits.
   * @param {Drawing} drawing
   */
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
   * Adds backups and pattern files to My boards. Each file is added whole, or else is refused with a sentence.
   * @param {File[]} files
   */
  addFiles(files) {
    const addition = this.#additions.then(async () => {
      const outcome = { added: 0, present: 0, solved: 0, firstPatternId: '', refusals: /** @type {string[]} */ ([]) };
      /** @type {Described[] | undefined} The stored boards, which the player describes only once for all the files. */
      let stored;
      for (const file of files) {
        try {
          const isPattern = !(await isBackup(file));
          const { boards, solved } = await (isPattern ? this.#readPattern(file) : this.#readBackup(file));
          stored ??= (await this.#describeAll().catch(rethrowForUser)).boards;
          const { addedIds, presentIds } = await addMissing(boards, stored).catch(rethrowForUser);
          const newlySolved = this.#challengeIds().filter((id) => solved.includes(id) && !isSolved(id));
          newlySolved.forEach(markSolved);
          outcome.added += addedIds.length;
          outcome.present += presentIds.length;
          outcome.solved += newlySolved.length;
          if (isPattern) outcome.firstPatternId ||= addedIds[0] ?? presentIds[0];
        } catch (error) {
          outcome.refusals.push(`Nothing was added from ${file.name}: ${/** @type {Error} */ (error).message}.`);
        }
      }
      return outcome;
    });
    this.#additions = addition;
    return addition;
  }

  /**
   * Reads a backup and has the player check each of its boards. Throws an error if any part is damaged.
   * @param {File} file
   */
  async #readBackup(file) {
    const { boards, solved } = await readBackup(file);
    const described = [];
    for (const board of boards) {
      const read = await this.describe(board).catch((error) =>
        Promise.reject(new Error(`“${board.name}”: ${error.message}`)),
      );
      if (read.drawing.population !== board.population) throw new Error(`“${board.name}” is damaged`);
      described.push(read);
    }
    return { boards: described, solved };
  }

  /**
   * Reads a pattern file as if it were a backup of one board, or else throws an error.
   * @param {File} file
   * @returns {Promise<{ boards: Described[], solved: string[] }>}
   */
  async #readPattern(file) {
    const [{ name, size }, largest] = [file, this.#catalogue?.largestMessage ?? Infinity];
    if (size > largest) throw new Error(`it is ${tooLargeToSend(largest)}`);
    const bytes = await file.arrayBuffer();
    const { reply, payload } = await this.#askToDescribe({ type: 'upload', name, purpose: 'store' }, bytes);
    const session = new TextDecoder().decode(payload);
    return { boards: [describedBy(reply, { id: storage.newId(), name, editedAt: Date.now(), session })], solved: [] };
  }

  /**
   * Sends a request that the player answers with a description of a board. Throws an error if none comes.
   * @param {Request} request
   * @param {ArrayBuffer} [file]
   */
  async #askToDescribe(request, file) {
    const { received, error } = await this.#player.attempt(request, 'described', file);
    if (!received) throw new Error(error ?? 'the connection to gol is lost');
    return received;
  }

  #challengeIds() {
    return this.#catalogue?.challenges.map(({ id }) => id) ?? [];
  }

  /** Returns every stored board that can be read, and the names of the boards that cannot. */
  async #describeAll() {
    await this.#tabBoard.flush();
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

  async #backUpAll() {
    try {
      const [{ boards, unread }, solved] = [await this.#describeAll(), this.#challengeIds().filter(isSolved)];
      if (unread.length > 0)
        notify(`the backup lacks ${unread.map((name) => `“${name}”`).join(', ')}, which cannot be read`, true);
      if (boards.length + solved.length === 0) return notify('There is nothing to back up yet.');
      const today = new Date().toLocaleDateString('sv');
      download(`gol-boards-${today}.json`, backupFile({ boards: boards.map(entryOf), solved }));
      storage.writeItem('localStorage', OFFER_TIME_KEY, '');
      byId('backup-offer').hidden = true;
      notify(`Backed up ${counted(boards.length, 'board')} and ${counted(solved.length, 'solved challenge')}.`);
    } catch (error) {
      notify(causeOf(error), true);
    }
  }

  /** @param {number} delay In milliseconds. */
  #putOffOffer(delay) {
    storage.writeItem('localStorage', OFFER_TIME_KEY, String(Date.now() + delay));
    byId('backup-offer').hidden = true;
  }

  async #offerIfDue() {
    const isDue = Date.now() >= Number(storage.readItem('localStorage', OFFER_TIME_KEY) || Infinity);
    if (isDue && !(await navigator.storage?.persisted?.())) byId('backup-offer').hidden = false;
  }
}

/**
 * Makes the record of a drawing from the player's description of it.
 * @param {Extract<Reply, { type: "described" }>} reply
 * @param {Pick<Drawing, "id" | "name" | "editedAt" | "session">} fields
 * @returns {Described}
 */
const describedBy = ({ likeness, fingerprint }, fields) => ({
  drawing: { ...likeness, ...fields, version: storage.DRAWING_VERSION, name: likeness.name ?? fields.name },
  fingerprint,
});

/**
 * Stores those of the boards that are not stored yet. Returns their ids, and the stored ids of the other boards.
 * @param {Described[]} boards
 * @param {Described[]} stored The boards that are stored already. The new ones are appended to this list.
 */
async function addMissing(boards, stored) {
  const [unmatched, missing, presentIds] = [new Set(stored), new Set(boards), /** @type {string[]} */ ([])];
  // A stored board matches only one incoming board, and by preference the one that has its id.
  for (const needsId of [true, false]) {
    for (const board of missing) {
      const match = [...unmatched].find(
        ({ drawing, fingerprint }) =>
          fingerprint === board.fingerprint && (!needsId || drawing.id === board.drawing.id),
      );
      if (match && unmatched.delete(match) && missing.delete(board)) presentIds.push(match.drawing.id);
    }
  }
  const drawings = [...missing].map(({ drawing }) => drawing);
  const added = await storage.DRAWINGS.transact('readwrite', (store) => storage.addDrawingsTo(store, drawings));
  [...missing].forEach(({ fingerprint }, index) => stored.push({ drawing: added[index], fingerprint }));
  return { addedIds: added.map(({ id }) => id), presentIds };
}

/** @type {(board: Described) => BackupEntry} */
const entryOf = ({ drawing: { id, name, editedAt, population = '', session } }) => ({
  id,
  name,
  editedAt,
  population,
  session,
});
