// Keeps a record of each drawing that the player hands out, and never writes over the work of another tab.

import { Claim } from './locks.js';
import { notify } from './notices.js';
import { DRAWINGS, DRAWING_VERSION, addDrawingsTo, drawingIn, newId, refusalOf } from './storage.js';

/** @import { Lineage } from "./storage.js" */
/** @import { Send } from "./requests.js" */
/** @import { Likeness, Reply, Status } from "./wire.js" */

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
  welcome() {
    this.#lineages.clear();
    this.#status = undefined;
  }

  /**
   * Notes that a round was brought back from a record.
   * @param {number} round
   * @param {Lineage} lineage
   */
  adopt(round, lineage) {
    // Rounds from one state of a record share it, since Undo leads from each back to the one before.
    const isSame = (/** @type {Lineage} */ other) => other.id === lineage.id && other.editedAt === lineage.editedAt;
    this.#lineages.set(round, [...this.#lineages.values()].find(isSame) ?? { ...lineage });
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
   * @param {Reply} reply
   * @param {Uint8Array} payload
   */
  hear(reply, payload) {
    if (reply.type !== 'drawing') return;
    const lineage = this.lineageOf(reply.round) ?? { id: newId(), editedAt: 0 };
    this.#lineages.set(reply.round, lineage);
    this.#unstored.set(lineage, { ...reply.likeness, session: new TextDecoder().decode(payload) });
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
    const ownTimes = [lineage.editedAt, lineage.nextEditedAt];
    const editedAt = (lineage.nextEditedAt = Math.max(Date.now(), lineage.editedAt + 1));
    const edited = { version: DRAWING_VERSION, editedAt, ...contents };
    const { old, written } = await DRAWINGS.transact('readwrite', async (store) => {
      const old = await drawingIn(store, lineage.id);
      if (isFree && old?.version === DRAWING_VERSION && ownTimes.includes(old.editedAt)) {
        store.put({ ...old, ...edited });
        return { old, written: { ...old, ...edited } };
      }
      // A record that was deleted may yet be brought back under its id.
      const id = lineage.editedAt === 0 ? lineage.id : newId();
      const added = { ...edited, id, name: old ? `${old.name} copy` : (name ?? 'Drawing') };
      return { old, written: (await addDrawingsTo(store, [added]))[0] };
    });
    const cause = isFree ? 'This board has changed in My boards' : 'Another tab has this board';
    if (old && old.id !== written.id) notify(`${cause}, so yours is kept as “${written.name}”.`);
    Object.assign(lineage, { id: written.id, editedAt, nextEditedAt: undefined });
    if (name !== null && name !== written.name) this.rename(written.id, written.name);
    if (!this.#hasAskedToPersist) navigator.storage?.persist?.().catch(() => undefined);
    this.#hasAskedToPersist = true;
  }
}
