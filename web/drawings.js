// Keeps a record of each drawing that the player hands out, and never writes over the work of another tab.

import { RecordLock } from './locks.js';
import { notify } from './notices.js';
import { DRAWINGS, DRAWING_VERSION, addDrawingsTo, describeFailure, drawingIn, newId } from './storage.js';

/** @import { DrawingRef } from "./storage.js" */
/** @import { Send } from "./requests.js" */
/** @import { DrawingPreview, Reply, Status } from "./wire.js" */

/** The part of the page that writes drawings to My boards. A drawing is a round that was edited by hand. */
export class Drawings {
  #send;
  /** @type {Map<number, DrawingRef>} The record that each round comes from. A write changes the entry in place. */
  #refs = new Map();
  /** @type {Map<DrawingRef, DrawingPreview & { session: string }>} The drawings that still have to be written. */
  #unwritten = new Map();
  #writes = Promise.resolve();
  /** The lock on the record of the drawing that is on show. */
  #lock = new RecordLock();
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

  /** The id of the record of the board on show, if that board has a record. */
  get shownId() {
    return this.#status?.isDrawing ? this.#refs.get(this.#status.round)?.id : undefined;
  }

  /** Forgets the rounds, since a new player numbers them afresh. */
  onConnect() {
    this.#refs.clear();
    this.#status = undefined;
  }

  /**
   * Notes that a round was brought back from a record.
   * @param {number} round
   * @param {DrawingRef} ref
   */
  noteRestored(round, ref) {
    // Rounds from one state of a record share an entry, since Undo leads from each back to the round before.
    const isSame = (/** @type {DrawingRef} */ other) => other.id === ref.id && other.editedAt === ref.editedAt;
    this.#refs.set(round, [...this.#refs.values()].find(isSame) ?? { ...ref });
    this.flush();
  }

  /** @param {number} round */
  refOf(round) {
    return this.#refs.get(round) ?? null;
  }

  /**
   * Tells the player the name that a record now has.
   * @param {string} id
   * @param {string} name
   */
  rename(id, name) {
    for (const [round, ref] of this.#refs) if (ref.id === id) this.#send({ type: 'rename', round, name });
  }

  /** @param {DrawingRef | null} ref */
  isStored(ref) {
    return ref !== null && !this.#unwritten.has(ref);
  }

  /** @param {Status} status */
  onStatus(status) {
    const isOtherRound = status.round !== this.#status?.round;
    this.#status = status;
    if (isOtherRound) this.flush();
  }

  /**
   * @param {Reply} reply
   * @param {Uint8Array} payload
   */
  onReply(reply, payload) {
    if (reply.type !== 'drawing') return;
    const ref = this.refOf(reply.round) ?? { id: newId(), editedAt: 0 };
    this.#refs.set(reply.round, ref);
    this.#unwritten.set(ref, { ...reply.likeness, session: new TextDecoder().decode(payload) });
    this.flush();
  }

  /** Writes every drawing that is not yet stored, and says whether that worked. */
  async flush() {
    await (this.#writes = this.#writes.then(() => this.#writeAll()));
    return !this.#hasFailed;
  }

  async #writeAll() {
    let failure;
    for (const [ref, drawing] of [...this.#unwritten]) {
      try {
        await this.#write(ref, drawing);
        if (this.#unwritten.get(ref) === drawing) this.#unwritten.delete(ref);
      } catch (error) {
        failure = describeFailure(error);
      }
    }
    if (failure) notify(failure, true);
    this.#hasFailed = Boolean(failure);
    await this.#lock.take(this.shownId ?? '');
  }

  /**
   * Writes a drawing over its record, or as a new record if another tab holds the old one or has changed it.
   * @param {DrawingRef} ref
   * @param {DrawingPreview & { session: string }} drawing
   */
  async #write(ref, { name, ...contents }) {
    const isFree = await this.#lock.take(ref.id);
    const ownTimes = [ref.editedAt, ref.nextEditedAt];
    const editedAt = (ref.nextEditedAt = Math.max(Date.now(), ref.editedAt + 1));
    const edited = { version: DRAWING_VERSION, editedAt, ...contents };
    const { old, written } = await DRAWINGS.transact('readwrite', async (store) => {
      const old = await drawingIn(store, ref.id);
      if (isFree && old?.version === DRAWING_VERSION && ownTimes.includes(old.editedAt)) {
        store.put({ ...old, ...edited });
        return { old, written: { ...old, ...edited } };
      }
      // A record that was deleted may yet be brought back under its id.
      const id = ref.editedAt === 0 ? ref.id : newId();
      const added = { ...edited, id, name: old ? `${old.name} copy` : (name ?? 'Drawing') };
      return { old, written: (await addDrawingsTo(store, [added]))[0] };
    });
    const cause = isFree ? 'This board has changed in My boards' : 'Another tab has this board';
    if (old && old.id !== written.id) notify(`${cause}, so yours is kept as “${written.name}”.`);
    Object.assign(ref, { id: written.id, editedAt, nextEditedAt: undefined });
    if (name !== null && name !== written.name) this.rename(written.id, written.name);
    if (!this.#hasAskedToPersist) navigator.storage?.persist?.().catch(() => undefined);
    this.#hasAskedToPersist = true;
  }
}
