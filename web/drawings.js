// Keeps a record of each drawing that the player hands out, and never writes over the work of another tab.

import { Claim } from './locks.js';
import { notify } from './notices.js';
import { DRAWINGS, DRAWING_VERSION, addDrawingTo, drawingIn, refusalOf } from './storage.js';

/** @import { Lineage } from "./storage.js" */
/** @import { Send } from "./transport.js" */
/** @import { Likeness, Status } from "./wire.js" */

export class Drawings {
  #send;
  /** @type {Map<number, Lineage>} By the player's rounds. Each is changed in place as its record is written. */
  #lineages = new Map();
  /** @type {Map<Lineage, Likeness & { session: string }>} What is still to be written, or failed to be. */
  #unstored = new Map();
  #writes = Promise.resolve();
  /** The record of the drawing on show. */
  #claim = new Claim();
  /** @type {Status | undefined} */
  #status;
  #hasFailed = false;
  #hasAskedToPersist = false;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    DRAWINGS.addEventListener('cleared', () => this.#status?.isDrawing && send({ type: 'keep' }));
    addEventListener('beforeunload', (event) => this.#hasFailed && event.preventDefault());
  }

  /** That of the record of the board on show, if it has one. */
  get shownId() {
    return this.#status?.isDrawing ? this.#lineages.get(this.#status.round)?.id : undefined;
  }

  /** A new player numbers its rounds afresh. */
  forgetRounds() {
    this.#lineages.clear();
    this.#status = undefined;
  }

  /**
   * Notes that a round was brought back from a record.
   * @param {number} round
   * @param {Lineage} lineage
   */
  adopt(round, lineage) {
    this.#lineages.set(round, lineage);
    this.flush();
  }

  /** @param {number} round */
  lineageOf(round) {
    return this.#lineages.get(round) ?? null;
  }

  /**
   * Tells the player the name that a record now has.
   * @param {string} id
   * @param {string} name
   */
  rename(id, name) {
    for (const [round, lineage] of this.#lineages) if (lineage.id === id) this.#send({ type: 'rename', round, name });
  }

  /** @param {Lineage | null} lineage */
  isStored(lineage) {
    return lineage !== null && !this.#unstored.has(lineage);
  }

  /** @param {Status} status */
  note(status) {
    const isOtherRound = status.round !== this.#status?.round;
    this.#status = status;
    if (isOtherRound) this.flush();
  }

  /**
   * @param {{ round: number, likeness: Likeness }} reply
   * @param {string} session
   */
  store({ round, likeness }, session) {
    const lineage = this.lineageOf(round) ?? { id: '', editedAt: 0 };
    this.#lineages.set(round, lineage);
    this.#unstored.set(lineage, { ...likeness, session });
    this.flush();
  }

  /** Writes all that is unstored, and says whether that worked. */
  async flush() {
    await (this.#writes = this.#writes.then(() => this.#writeAll()));
    return !this.#hasFailed;
  }

  async #writeAll() {
    let failure;
    for (const [lineage, drawing] of [...this.#unstored]) {
      try {
        await this.#write(lineage, drawing);
        if (this.#unstored.get(lineage) === drawing) this.#unstored.delete(lineage);
      } catch (error) {
        failure = refusalOf(error);
      }
    }
    if (failure) notify(failure, true);
    this.#hasFailed = Boolean(failure);
    await this.#claim.take(this.shownId ?? '');
  }

  /**
   * @param {Lineage} lineage
   * @param {Likeness & { session: string }} drawing
   */
  async #write(lineage, { name, ...contents }) {
    const isFree = await this.#claim.take(lineage.id);
    const edited = { version: DRAWING_VERSION, editedAt: Math.max(Date.now(), lineage.editedAt + 1), ...contents };
    const [old, written] = await DRAWINGS.transact('readwrite', async (store) => {
      const old = await drawingIn(store, lineage.id);
      if (isFree && old?.version === DRAWING_VERSION && old.editedAt === lineage.editedAt) {
        store.put({ ...old, ...edited });
        return [old, { ...old, ...edited }];
      }
      return [old, await addDrawingTo(store, { ...edited, name: old ? `${old.name} copy` : (name ?? 'Drawing') })];
    });
    if (old && old.id !== written.id) notify(`Another tab has this board, so yours is kept as “${written.name}”.`);
    Object.assign(lineage, { id: written.id, editedAt: written.editedAt });
    if (name !== null && name !== written.name) this.rename(written.id, written.name);
    if (!this.#hasAskedToPersist) navigator.storage?.persist?.().catch(() => undefined);
    this.#hasAskedToPersist = true;
  }
}
