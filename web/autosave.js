// Decides when to ask the player for its board: straight after an action of the user's, after a quiet moment, and now
// and then during a run.

import { byId, setText } from './dom.js';
import { notify } from './notices.js';
import { UnsavedStrokes } from './unsaved-strokes.js';

/** @import { Channel, Received } from "./requests.js" */
/** @import { Frame, Request, Status } from "./wire.js" */

/** How long a change waits for more before it is saved. A large board is slow to write out, so it waits longer. */
const DELAY_MS = { small: 40, large: 800, view: 400 };
const LARGE_POPULATION = 200_000;
/** A running board is saved this often, unless that would take more than a share of its time. */
const RUNNING = { ms: 1000, share: 1 / 20 };
/** The words that the page shows for each state of saving. */
const SAVING_TEXTS = {
  saving: 'Saving…',
  saved: 'This board is saved in your browser.',
  unsaved: 'This board is not saved.',
  none: '',
};

/** @param {keyof SAVING_TEXTS} state */
export const showSaving = (state) => setText(byId('saved'), SAVING_TEXTS[state]);

/** The part of the page that asks the player for its board at the right times, and hands it on to be stored. */
export class Autosave {
  strokes = new UnsavedStrokes();
  /** Whether the player has a change that no save has asked for yet. */
  isStale = false;
  isRunning = false;
  /** @type {Received<"saved"> | undefined} The player's first board, until it is changed. That board is not stored. */
  untouched;
  #player;
  #store;
  /** The player's revisions: the last one seen, the last that needs no saving, and the one of the linked board. */
  #revisions = { seen: 0, saved: 0, linked: -1 };
  #timer = 0;
  /** The wait between the saves of a running board. It is infinite after a save has failed. */
  #runningMs = RUNNING.ms;
  #savesUnderWay = 0;
  #isLarge = false;
  /** @type {Frame | undefined} */
  #frame;

  /**
   * @param {Channel} player
   * @param {(saved: Received<"saved">) => Promise<void>} store
   */
  constructor(player, store) {
    this.#player = player;
    this.#store = store;
    document.addEventListener('visibilitychange', () => this.flush());
    // The last edit of a large drawing takes long enough to save for a person to leave first.
    addEventListener('beforeunload', (event) => {
      const hasUnsavedEdit = this.isStale || (this.#savesUnderWay > 0 && !this.isRunning);
      if (!this.#isLarge || !this.#frame?.status.isDrawing || !hasUnsavedEdit) return;
      event.preventDefault();
      this.flush();
    });
  }

  onConnect() {
    [this.#revisions.linked, this.isRunning, this.#frame] = [-1, false, undefined];
    this.#markSaved(0);
    showSaving('none');
  }

  /** @param {Status} status */
  onStatus({ revision, running, population }) {
    // Start changes the revision, but leaves the board to the saves of the run.
    const hasStarted = running && !this.isRunning;
    [this.isRunning, this.#isLarge] = [running, Number(population) > LARGE_POPULATION];
    const isNew = !hasStarted && revision !== this.#revisions.seen && revision !== this.#revisions.saved;
    this.#revisions.seen = revision;
    if (isNew) this.#noteChange(this.#isLarge ? DELAY_MS.large : DELAY_MS.small);
    else this.#scheduleRunningSave();
  }

  /** @param {Frame} frame */
  onDraw(frame) {
    if (!this.#frame && frame.status.revision === 0 && !this.#isLarge) this.#fetchUntouched();
    this.#frame = frame;
  }

  /** @param {Request} request */
  onPointerMove(request) {
    if (this.#frame) this.strokes.record(request, this.#frame);
  }

  /**
   * @param {Request} request
   * @param {boolean} movesView
   */
  onUserAction(request, movesView) {
    const { saved, linked } = this.#revisions;
    if (movesView) {
      if (saved !== 0 && saved !== linked && !this.isRunning) this.#noteChange(DELAY_MS.view);
      return;
    }
    this.onPointerMove(request);
    // A press has changed nothing yet, and a drag along the time bar is many jumps.
    const isOver = request.type === 'pointer' ? request.phase === 'up' : request.type !== 'goTo';
    // The save follows the action at once, with no wait for a frame, in case the page is about to go.
    if (isOver && !this.#isLarge) this.save(saved);
  }

  /**
   * Notes that a stored board is back, at this revision. The board is saved all the same, as this tab's own.
   * @param {number} revision
   */
  noteRestored(revision) {
    this.#markSaved(revision);
    showSaving('saved');
    this.#saveAfter(DELAY_MS.small);
  }

  /**
   * Notes that a link has opened, at this revision. The board is never saved, because the address holds it.
   * @param {number} revision
   */
  noteLinked(revision) {
    this.#revisions.linked = revision;
    this.#markSaved(revision);
    showSaving('none');
  }

  /** Saves now what would be saved later. */
  async flush() {
    if (this.isStale || this.isRunning) await this.save();
  }

  /**
   * Asks the player for its board and stores it, unless the board is still at `unlessRevision`.
   * @param {number | null} unlessRevision
   */
  async save(unlessRevision = null) {
    if (unlessRevision === null) this.#cancelTimer();
    const [began, actions] = [performance.now(), this.strokes.count];
    this.#savesUnderWay++;
    const { received, error } = await this.#player.attempt({ type: 'save', unlessRevision }, 'saved');
    if (error) {
      this.#runningMs = Infinity;
      notify(error, true);
      showSaving('unsaved');
    } else {
      this.strokes.noteSaved(actions);
    }
    if (received && received.reply.revision !== this.#revisions.linked) {
      if (received.reply.revision !== this.#revisions.saved) showSaving('saving');
      [this.#revisions.saved, this.untouched] = [received.reply.revision, undefined];
      this.#runningMs = Math.max(RUNNING.ms, (performance.now() - began) / RUNNING.share);
      await this.#store(received);
    }
    this.#savesUnderWay--;
    if (received) this.#scheduleRunningSave();
  }

  async #fetchUntouched() {
    const { received } = await this.#player.attempt({ type: 'save', unlessRevision: null }, 'saved');
    if (received?.reply.revision === 0) this.untouched = received;
  }

  /**
   * Counts this revision as saved, and drops any save that is waiting.
   * @param {number} revision
   */
  #markSaved(revision) {
    this.#cancelTimer();
    [this.#revisions.seen, this.#revisions.saved, this.untouched] = [revision, revision, undefined];
    this.strokes.noteSaved(this.strokes.count);
  }

  #cancelTimer() {
    clearTimeout(this.#timer);
    [this.#timer, this.isStale] = [0, false];
  }

  /** @param {number} delay In milliseconds. */
  #noteChange(delay) {
    showSaving('saving');
    this.isStale = true;
    this.#saveAfter(delay);
  }

  /** Schedules the next save of a running board, if no save is waiting or under way. */
  #scheduleRunningSave() {
    const isIdle = !this.#timer && this.#savesUnderWay === 0;
    if (this.isRunning && isIdle && Number.isFinite(this.#runningMs)) this.#saveAfter(this.#runningMs);
  }

  /** @param {number} delay In milliseconds. */
  #saveAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => (this.#savesUnderWay === 0 ? this.save() : this.#saveAfter(delay)), delay);
  }
}
