// Boards leaving and joining My boards as files: backups, and pattern files that are opened several at a time.

import { backupFile, isBackup, readBackup } from './backup-file.js';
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
/** @import { Catalogue, Reply, Request } from "./wire.js" */
/** @typedef {{ drawing: Drawing, fingerprint: string }} Described */

/** Holds the time from which a backup is offered. It is empty while the last backup has all the work. */
const OFFER_AT = 'gol.backup-due';
/** The offer comes once there is some work to lose, and then no more than once a day. */
const OFFER_AFTER_MS = { work: 10 * 60_000, refusal: 24 * 3600_000 };

/** @param {unknown} error */
const causeOf = (error) =>
  error instanceof DOMException ? storage.refusalOf(error) : /** @type {Error} */ (error).message;

/** @type {(error: unknown) => Promise<never>} Throws an error whose message is fit for the user. */
const rethrowForUser = (error) => Promise.reject(new Error(causeOf(error)));

export class Backups {
  #player;
  #keeper;
  #drawings;
  /** @type {Catalogue | undefined} */
  #catalogue;
  /** @type {Promise<unknown>} The last call of `addFiles`. Calls take turns, so that each finds what the earlier ones added. */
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
    const { reply } = await this.#askToDescribe({ type: 'drawing', action: 'describe', session, name });
    return describedBy(reply, { id, name, editedAt, session });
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
    const { answer, error } = await this.#player.attempt(request, 'described', file);
    if (!answer) throw new Error(error ?? 'the connection to gol is lost');
    return answer;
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

/** @type {(board: Described) => BackedUp} */
const entryOf = ({ drawing: { id, name, editedAt, population = '', session } }) => ({
  id,
  name,
  editedAt,
  population,
  session,
});
