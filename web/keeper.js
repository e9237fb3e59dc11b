// Keeps this tab's board across reloads and restarts of the server. Drawings have records of their own besides.

import { Autosave, showSaving } from './autosave.js';
import { byId, focusBoard } from './dom.js';
import { findBoard, handOver, noteOwnRecord, takeHandover } from './last-board.js';
import { Claim } from './locks.js';
import { notify } from './notices.js';
import * as storage from './storage.js';

/** @import { Drawings } from "./drawings.js" */
/** @import { Handover } from "./last-board.js" */
/** @import { Answer, Channel } from "./requests.js" */
/** @import { TabBoard } from "./storage.js" */
/** @import { Catalogue } from "./wire.js" */

/** A board that was being restored when the connection broke this often is the likely cause. */
const MOST_ATTEMPTS = 3;

export class Keeper {
  /** Whether an earlier visit left a board. */
  hasFoundBoard = false;
  autosave;
  #player;
  #drawings;
  #claim = new Claim();
  /** That of the record which this tab may write to. */
  #id = '';
  /** @type {TabBoard | undefined} What a new player should be given. */
  #board;
  /** @type {TabBoard | undefined} What a launched pattern or a link took the place of. */
  #offered;
  /** @type {string | null | undefined} As on first load, so that a reconnected tab does not pass for a new launch. */
  #launch;
  #attempts = 0;
  #writes = Promise.resolve();
  /** @type {Handover | undefined} What the last page of this tab left unfinished, until that is made up. */
  #handover;
  #hasWarned = false;

  /**
   * @param {Channel} player
   * @param {Drawings} drawings
   */
  constructor(player, drawings) {
    this.#player = player;
    this.#drawings = drawings;
    this.autosave = new Autosave(player, (saved) => this.#store(saved));
    byId('take-offer').addEventListener('click', () => {
      if (this.#offered) this.#restore(this.#offered);
      this.#withdrawOffer();
    });
    byId('decline-offer').addEventListener('click', () => this.#withdrawOffer());
    addEventListener('pagehide', () => this.#handOver());
    addEventListener('pageshow', ({ persisted }) => persisted && takeHandover());
  }

  /**
   * Takes over the record that it finds unless an open tab may have it, so that visits do not pile up records.
   * @param {string} id One that `park` gave, or empty.
   */
  async load(id) {
    try {
      const handover = takeHandover();
      const left = id ? undefined : handover?.board;
      if (left && handover) this.#handover = handover;
      const { id: found = '' } = (this.#board = left ?? (await findBoard(id))) ?? {};
      // Without Web Locks, only a handover shows that a record's tab has let go of it.
      const mayBeFree = 'locks' in navigator || found === handover?.id;
      if (mayBeFree && (await this.#claim.take(found))) this.#id = found;
      await storage.dropOldTabBoards();
    } catch {
      // The first save says that nothing can be stored.
    }
    this.hasFoundBoard = this.#board !== undefined;
    if (this.#board && this.#board.version !== storage.TAB_VERSION) {
      notify('the saved board is from a newer gol, and is left as it is', true);
      this.#letGo();
    }
    if (this.#id) noteOwnRecord(this.#id);
  }

  /**
   * Gives a new player the board.
   * @param {Catalogue} catalogue
   */
  async welcome({ launch }) {
    if (this.#launch === undefined) {
      this.#launch = launch;
      if (this.#board && launch !== null && launch !== this.#board.launch) this.#setAside(this.#board);
    }
    if (!this.#board) return;
    if (++this.#attempts > MOST_ATTEMPTS) {
      notify('the saved board could not be brought back, and is left as it is', true);
      return this.#letGo();
    }
    const revision = await this.#restore(this.#board);
    if (revision === undefined) return;
    this.#attempts = 0;
    this.autosave.noteRestored(revision);
  }

  /** Waits until the board as it is now is stored. */
  async flush() {
    await this.autosave.flush();
    await this.#writes;
  }

  /** Stores the board as it is, and gives the id by which it can be brought back. */
  async park() {
    const isUntouched = !this.#board && !this.autosave.isStale && !this.autosave.isRunning;
    await this.autosave.save();
    const id = this.#id;
    // It is not worth an offer.
    if (isUntouched) this.#letGo();
    return id;
  }

  /** @param {string} id One that `park` gave. */
  async bringBack(id) {
    const board = id === this.#id ? undefined : await storage.readTabBoard(id).catch(() => undefined);
    const revision = board && (await this.#restore(board));
    if (revision === undefined) return;
    [this.#board, this.#id] = [board, (await this.#claim.take(id)) ? id : ''];
    noteOwnRecord(id);
    this.autosave.noteRestored(revision);
    this.#withdrawOffer();
  }

  /**
   * Leaves the stored board as it is, now that a link has taken its place.
   * @param {number} revision That of the link's board.
   */
  makeWay(revision) {
    if (this.#board) this.#setAside(this.#board);
    this.autosave.noteLinked(revision);
  }

  /**
   * Gives the revision that it has on the board, if it got there. A board that the player refuses is left as it is.
   * @param {TabBoard} board
   */
  async #restore(board) {
    const { answer, error } = await this.#player.attempt({ type: 'restore', session: board.session }, 'restored');
    if (error) notify(error, true);
    if (error && board === this.#board) this.#letGo();
    if (!answer) return;
    if (board.drawing) this.#drawings.adopt(answer.reply.round, board.drawing);
    const { hasUnstoredDrawing, strokes = [] } = (board === this.#handover?.board && this.#handover) || {};
    if (board === this.#handover?.board) this.#handover = undefined;
    // Its own record could not be written at the time.
    if (answer.reply.isDrawing && (!board.drawing || hasUnstoredDrawing)) this.#player.send({ type: 'keep' });
    strokes.forEach(this.#player.send);
    return answer.reply.revision;
  }

  /** @param {Answer<"saved">} saved */
  #recordOf({ reply, payload }) {
    const [session, drawing] = [new TextDecoder().decode(payload), this.#drawings.lineageOf(reply.round)];
    return {
      version: storage.TAB_VERSION,
      id: this.#id,
      savedAt: Date.now(),
      launch: this.#launch ?? null,
      session,
      drawing,
    };
  }

  #handOver() {
    const {
      untouched,
      strokes: { repeatable: strokes },
    } = this.autosave;
    const board = this.#board ?? (untouched && strokes.length > 0 ? this.#recordOf(untouched) : undefined);
    if (board) handOver({ id: this.#id, board, strokes, hasUnstoredDrawing: !this.#drawings.isStored(board.drawing) });
  }

  /** @param {Answer<"saved">} saved */
  #store(saved) {
    if (!this.#id) this.#claim.take((this.#id = storage.newId()));
    noteOwnRecord(this.#id);
    const board = (this.#board = this.#recordOf(saved));
    return (this.#writes = this.#writes.then(() => this.#write(board)));
  }

  /** @param {TabBoard} board */
  async #write(board) {
    // A later save of the same record is already waiting.
    if (this.#board !== board && this.#board?.id === board.id) return;
    let isStored = await this.#drawings.flush();
    try {
      await storage.writeTabBoard({ ...board, drawing: this.#drawings.isStored(board.drawing) ? board.drawing : null });
      this.#hasWarned = false;
    } catch (error) {
      if (!this.#hasWarned) notify(storage.refusalOf(error), true);
      [this.#hasWarned, isStored] = [true, false];
    }
    if (board === this.#board && !this.autosave.isStale) showSaving(isStored ? 'saved' : 'unsaved');
  }

  /** Leaves the stored board as it is: the next save takes a new id. */
  #letGo() {
    [this.#board, this.#id, this.#attempts] = [undefined, '', 0];
  }

  /** @param {TabBoard} board */
  #setAside(board) {
    this.#offered = board;
    byId('offer').hidden = false;
    this.#letGo();
  }

  #withdrawOffer() {
    byId('offer').hidden = true;
    focusBoard();
  }
}
