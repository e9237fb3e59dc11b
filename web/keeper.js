// Keeps this tab's board across reloads and restarts of the server. Drawings have records of their own besides.

import { byId, focusBoard, setText } from './dom.js';
import { findBoard, handOver, noteOwnRecord, takeHandover } from './last-board.js';
import { Claim } from './locks.js';
import { notify } from './notices.js';
import * as storage from './storage.js';
import { UnsavedStrokes } from './unsaved-strokes.js';

/** @import { Drawings } from "./drawings.js" */
/** @import { Handover } from "./last-board.js" */
/** @import { Answer, Channel } from "./requests.js" */
/** @import { TabBoard } from "./storage.js" */
/** @import { Catalogue, Frame, Request, Status } from "./wire.js" */

/** A large board takes a while to write out, so it waits for a longer lull. */
const LULL_MS = { small: 40, large: 800, view: 400 };
const LARGE_POPULATION = 200_000;
/** A running board is saved this often, unless that would take more than a share of its time. */
const RUNNING = { ms: 1000, share: 1 / 20 };
/** A board that was being restored when the connection broke this often is the likely cause. */
const MOST_ATTEMPTS = 3;
const SAVED = 'This board is saved in your browser.';

export class Keeper {
  /** Whether an earlier visit left a board. */
  hasFoundBoard = false;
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
  /** The player's revisions: the last seen, the last that needs no saving, and that of the link in the address. */
  #revisions = { seen: 0, saved: 0, linked: -1 };
  #timer = 0;
  /** The wait between the saves of a running board. There are none after one has failed. */
  #runningMs = RUNNING.ms;
  #isRunning = false;
  #isLarge = false;
  #isDrawing = false;
  /** The player has a change that no save has asked for yet. */
  #isStale = false;
  #savesUnderWay = 0;
  #writes = Promise.resolve();
  #strokes = new UnsavedStrokes();
  /** @type {Frame | undefined} */
  #frame;
  /** @type {TabBoard | undefined} The board that the player began with. It is stored only once it is touched. */
  #untouched;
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
    byId('take-offer').addEventListener('click', () => {
      if (this.#offered) this.#restore(this.#offered);
      this.#withdrawOffer();
    });
    byId('decline-offer').addEventListener('click', () => this.#withdrawOffer());
    document.addEventListener('visibilitychange', () => this.flush());
    addEventListener('pagehide', () => this.#handOver());
    addEventListener('pageshow', ({ persisted }) => persisted && takeHandover());
    // The last edit of a large drawing takes long enough to save for a person to leave first.
    addEventListener('beforeunload', (event) => {
      if (!this.#isLarge || !this.#isDrawing || (!this.#isStale && (this.#savesUnderWay === 0 || this.#isRunning)))
        return;
      event.preventDefault();
      this.flush();
    });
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
    [this.#revisions.linked, this.#isRunning, this.#frame, this.#untouched] = [-1, false, undefined, undefined];
    this.#needNoSave(0, '');
    if (!this.#board) return;
    if (++this.#attempts > MOST_ATTEMPTS) {
      notify('the saved board could not be brought back, and is left as it is', true);
      return this.#letGo();
    }
    const revision = await this.#restore(this.#board);
    if (revision === undefined) return;
    this.#attempts = 0;
    this.#needNoSave(revision, SAVED);
    // A copy of another tab's board needs a record of its own, and a handed-over one may not have reached its record.
    this.#saveAfter(LULL_MS.small, false);
  }

  /** @param {Status} status */
  note({ revision, running, population, isDrawing }) {
    [this.#isRunning, this.#isLarge, this.#isDrawing] = [running, Number(population) > LARGE_POPULATION, isDrawing];
    const isNew = revision !== this.#revisions.seen && revision !== this.#revisions.saved;
    this.#revisions.seen = revision;
    if (isNew) this.#saveAfter(this.#isLarge ? LULL_MS.large : LULL_MS.small);
    else this.#keepUpWithRun();
  }

  /** @param {Frame} frame */
  show(frame) {
    if (!this.#frame && frame.status.revision === 0 && !this.#isLarge) this.#fetchUntouched();
    this.#frame = frame;
  }

  /** @param {Request} request */
  noteMove(request) {
    if (this.#frame) this.#strokes.note(request, this.#frame);
  }

  /**
   * @param {Request} request
   * @param {boolean} movesView
   */
  noteDeed(request, movesView) {
    if (movesView) return void (this.#id && !this.#isRunning && this.#saveAfter(LULL_MS.view));
    this.noteMove(request);
    // A press has changed nothing yet, and a drag along the time bar is many jumps.
    const isOver = request.type === 'pointer' ? request.phase === 'up' : request.type !== 'goTo';
    // The save follows straight on the deed, with no wait for a frame, in case the page is about to go.
    if (isOver && !this.#isLarge) this.#save(this.#revisions.saved);
  }

  /** Saves now what would be saved after the next lull, and waits until all that was saved is stored. */
  async flush() {
    await (this.#isStale || this.#isRunning ? this.#save() : this.#writes);
  }

  /** Stores the board as it is, and gives the id by which it can be brought back. */
  async park() {
    const isUntouched = !this.#board && !this.#isStale && !this.#isRunning;
    await this.#save();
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
    this.#needNoSave(revision, SAVED);
    this.#withdrawOffer();
  }

  /**
   * Leaves the stored board as it is, now that a link has taken its place.
   * @param {number} revision It needs no saving, because the address holds it.
   */
  makeWay(revision) {
    if (this.#board) this.#setAside(this.#board);
    this.#revisions.linked = revision;
    this.#needNoSave(revision, '');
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

  /**
   * @param {number} revision
   * @param {string} news
   */
  #needNoSave(revision, news) {
    clearTimeout(this.#timer);
    [this.#revisions.seen, this.#revisions.saved, this.#timer, this.#isStale] = [revision, revision, 0, false];
    this.#strokes.noteSaved(this.#strokes.count);
    setText(byId('saved'), news);
  }

  #keepUpWithRun() {
    const isIdle = !this.#timer && this.#savesUnderWay === 0;
    if (this.#isRunning && isIdle && Number.isFinite(this.#runningMs)) this.#saveAfter(this.#runningMs, false);
  }

  /** @param {number} delay */
  #saveAfter(delay, isNews = true) {
    if (isNews) setText(byId('saved'), 'Saving…');
    this.#isStale ||= isNews;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(
      () => (this.#savesUnderWay === 0 ? this.#save() : this.#saveAfter(delay, false)),
      delay,
    );
  }

  /** @param {number | null} unlessRevision Nothing is saved if the board still has this one. */
  async #save(unlessRevision = null) {
    if (unlessRevision === null) {
      clearTimeout(this.#timer);
      [this.#timer, this.#isStale] = [0, false];
    }
    const [began, deeds] = [performance.now(), this.#strokes.count];
    this.#savesUnderWay++;
    const { answer, error } = await this.#player.attempt({ type: 'save', unlessRevision }, 'saved');
    if (!error) this.#strokes.noteSaved(deeds);
    if (error) {
      this.#runningMs = Infinity;
      notify(error, true);
      setText(byId('saved'), 'This board is not saved.');
    } else if (answer && answer.reply.revision !== this.#revisions.linked) {
      this.#runningMs = Math.max(RUNNING.ms, (performance.now() - began) / RUNNING.share);
      await this.#hold(answer);
    }
    this.#savesUnderWay--;
    if (answer) this.#keepUpWithRun();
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

  async #fetchUntouched() {
    const { answer } = await this.#player.attempt({ type: 'save', unlessRevision: null }, 'saved');
    if (answer?.reply.revision === 0) this.#untouched = this.#recordOf(answer);
  }

  #handOver() {
    const strokes = this.#strokes.repeatable;
    const board = this.#board ?? (strokes.length > 0 && this.#revisions.saved === 0 ? this.#untouched : undefined);
    if (board) handOver({ id: this.#id, board, strokes, hasUnstoredDrawing: !this.#drawings.isStored(board.drawing) });
  }

  /** @param {Answer<"saved">} saved */
  #hold(saved) {
    const { revision } = saved.reply;
    if (!this.#id) this.#claim.take((this.#id = storage.newId()));
    noteOwnRecord(this.#id);
    if (revision !== this.#revisions.saved) setText(byId('saved'), 'Saving…');
    this.#revisions.saved = revision;
    const board = (this.#board = this.#recordOf(saved));
    return (this.#writes = this.#writes.then(() => this.#write(board)));
  }

  /** @param {TabBoard} board */
  async #write(board) {
    const isOutdated = () => this.#board !== board && this.#board?.id === board.id;
    if (isOutdated()) return;
    let isStored = await this.#drawings.flush();
    try {
      await storage.writeTabBoard({ ...board, drawing: this.#drawings.isStored(board.drawing) ? board.drawing : null });
      this.#hasWarned = false;
    } catch (error) {
      if (!this.#hasWarned) notify(storage.refusalOf(error), true);
      [this.#hasWarned, isStored] = [true, false];
    }
    if (board === this.#board && !this.#isStale) setText(byId('saved'), isStored ? SAVED : 'This board is not saved.');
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
