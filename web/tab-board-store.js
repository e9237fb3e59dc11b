// Keeps this tab's board across reloads and restarts of the server. Drawings have records of their own besides.

import { Autosave, showSaving } from './autosave.js';
import { byId, focusBoard, onClick } from './dom.js';
import { findBoard, handOver, noteOwnRecord, takeHandover } from './last-board.js';
import { RecordLock } from './locks.js';
import { notify } from './notices.js';
import * as storage from './storage.js';

/** @import { Drawings } from "./drawings.js" */
/** @import { Handover } from "./last-board.js" */
/** @import { Channel, Received } from "./requests.js" */
/** @import { TabBoard } from "./storage.js" */
/** @import { Catalogue } from "./wire.js" */

/** If the connection breaks this often while a board is being restored, that board is the likely cause. */
const MOST_ATTEMPTS = 3;

/** The part of the page that stores this tab's board, and gives it back to each new player. */
export class TabBoardStore {
  /** Whether an earlier visit left a board. */
  hasFoundBoard = false;
  autosave;
  #player;
  #drawings;
  #lock = new RecordLock();
  /** The id of the record that this tab may write to. It is empty while the tab has none. */
  #id = '';
  /** @type {TabBoard | undefined} The board that a new player should be given. */
  #board;
  /** @type {TabBoard | undefined} The board that a launched pattern or a link displaced. */
  #offered;
  /**
   * The catalogue's `launch` when the page loaded, so that a reconnected tab does not pass for a new launch.
   * @type {string | null | undefined}
   */
  #launch;
  #attempts = 0;
  #writes = Promise.resolve();
  /** @type {Handover | undefined} What the last page of this tab left unfinished, until this page has finished it. */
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
    onClick('take-offer', () => {
      if (this.#offered) this.#restore(this.#offered);
      this.#withdrawOffer();
    });
    onClick('decline-offer', () => this.#withdrawOffer());
    addEventListener('pagehide', () => this.#handOver());
    addEventListener('pageshow', ({ persisted }) => persisted && takeHandover());
  }

  /**
   * Finds the board to come back to. The tab takes over that board's record unless an open tab may have it, so that
   * visits do not pile up records.
   * @param {string} id An id that `saveForHistory` returned, or empty to look for the tab's last board.
   */
  async load(id) {
    try {
      const handover = takeHandover();
      const handedOver = id ? undefined : handover?.board;
      if (handedOver && handover) this.#handover = handover;
      const { id: found = '' } = (this.#board = handedOver ?? (await findBoard(id))) ?? {};
      // Without Web Locks, only a handover shows that a record's tab has let go of it.
      const mayBeFree = 'locks' in navigator || found === handover?.id;
      if (mayBeFree && (await this.#lock.take(found))) this.#id = found;
      await storage.dropOldTabBoards();
    } catch {
      // The first save will tell the user that nothing can be stored.
    }
    this.hasFoundBoard = this.#board !== undefined;
    if (this.#board && this.#board.version !== storage.TAB_VERSION) {
      notify('the saved board is from a newer gol, and is left as it is', true);
      this.#leaveRecord();
    }
    if (this.#id) noteOwnRecord(this.#id);
  }

  /**
   * Gives a new player the stored board.
   * @param {Catalogue} catalogue
   */
  async onConnect({ launch }) {
    if (this.#launch === undefined) {
      this.#launch = launch;
      if (this.#board && launch !== null && launch !== this.#board.launch) this.#offerToRestore(this.#board);
    }
    if (!this.#board) return;
    if (++this.#attempts > MOST_ATTEMPTS) {
      notify('the saved board could not be brought back, and is left as it is', true);
      return this.#leaveRecord();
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

  /** Stores the board as it is, and returns the id by which it can be brought back. */
  async saveForHistory() {
    const isUntouched = !this.#board && !this.autosave.isStale && !this.autosave.isRunning;
    await this.autosave.save();
    const id = this.#id;
    // An untouched first board is not worth offering to restore.
    if (isUntouched) this.#leaveRecord();
    return id;
  }

  /**
   * Puts back the board whose id `saveForHistory` returned.
   * @param {string} id
   */
  async restoreById(id) {
    const board = id === this.#id ? undefined : await storage.readTabBoard(id).catch(() => undefined);
    const revision = board && (await this.#restore(board));
    if (revision === undefined) return;
    [this.#board, this.#id] = [board, (await this.#lock.take(id)) ? id : ''];
    noteOwnRecord(id);
    this.autosave.noteRestored(revision);
    this.#withdrawOffer();
  }

  /**
   * Leaves the stored board as it is, now that a link has taken its place.
   * @param {number} revision The revision of the link's board.
   */
  noteLinkOpened(revision) {
    if (this.#board) this.#offerToRestore(this.#board);
    this.autosave.noteLinked(revision);
  }

  /**
   * Sends a stored board to the player, and returns its revision there if it arrived. A board that the player refuses
   * is left in storage as it is.
   * @param {TabBoard} board
   */
  async #restore(board) {
    const { received, error } = await this.#player.attempt({ type: 'restore', session: board.session }, 'restored');
    if (error) notify(error, true);
    if (error && board === this.#board) this.#leaveRecord();
    if (!received) return;
    if (board.drawing) this.#drawings.noteRestored(received.reply.round, board.drawing);
    const { hasUnstoredDrawing, strokes = [] } = (board === this.#handover?.board && this.#handover) || {};
    if (board === this.#handover?.board) this.#handover = undefined;
    // The drawing's own record could not be written when the board was saved.
    if (received.reply.isDrawing && (!board.drawing || hasUnstoredDrawing)) this.#player.send({ type: 'keep' });
    strokes.forEach(this.#player.send);
    return received.reply.revision;
  }

  /** @param {Received<"saved">} saved */
  #recordOf({ reply, payload }) {
    const [session, drawing] = [new TextDecoder().decode(payload), this.#drawings.refOf(reply.round)];
    return {
      version: storage.TAB_VERSION,
      id: this.#id,
      savedAt: Date.now(),
      launch: this.#launch ?? null,
      session,
      drawing,
    };
  }

  /** Leaves the board and its unsaved strokes for the next page of this tab. */
  #handOver() {
    const [untouched, strokes] = [this.autosave.untouched, this.autosave.strokes.repeatable];
    const board = this.#board ?? (untouched && strokes.length > 0 ? this.#recordOf(untouched) : undefined);
    if (board) handOver({ id: this.#id, board, strokes, hasUnstoredDrawing: !this.#drawings.isStored(board.drawing) });
  }

  /** @param {Received<"saved">} saved */
  #store(saved) {
    if (!this.#id) this.#lock.take((this.#id = storage.newId()));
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
      if (!this.#hasWarned) notify(storage.describeFailure(error), true);
      [this.#hasWarned, isStored] = [true, false];
    }
    if (board === this.#board && !this.autosave.isStale) showSaving(isStored ? 'saved' : 'unsaved');
  }

  /** Leaves the stored board as it is. The next save goes to a new record. */
  #leaveRecord() {
    [this.#board, this.#id, this.#attempts] = [undefined, '', 0];
  }

  /** @param {TabBoard} board */
  #offerToRestore(board) {
    this.#offered = board;
    byId('restore-offer').hidden = false;
    this.#leaveRecord();
  }

  #withdrawOffer() {
    byId('restore-offer').hidden = true;
    focusBoard();
  }
}
