// Deciding when to ask the player for its board: straight after a deed, after a lull, and now and then during a run.

import { byId, setText } from './dom.js';
import { notify } from './notices.js';
import { UnsavedStrokes } from './unsaved-strokes.js';

/** @import { Answer, Channel } from "./requests.js" */
/** @import { Frame, Request, Status } from "./wire.js" */

/** A large board takes a while to write out, so it waits for a longer lull. */
const LULL_MS = { small: 40, large: 800, view: 400 };
const LARGE_POPULATION = 200_000;
/** A running board is saved this often, unless that would take more than a share of its time. */
const RUNNING = { ms: 1000, share: 1 / 20 };
const NEWS = {
  saving: 'Saving…',
  saved: 'This board is saved in your browser.',
  unsaved: 'This board is not saved.',
  none: '',
};

/** @param {keyof NEWS} state */
export const showSaving = (state) => setText(byId('saved'), NEWS[state]);

export class Autosave {
  strokes = new UnsavedStrokes();
  /** The player has a change that no save has asked for yet. */
  isStale = false;
  isRunning = false;
  /** @type {Answer<"saved"> | undefined} The board that the player began with, until it is touched. It is not stored. */
  untouched;
  #player;
  #store;
  /** The player's revisions: the last seen, the last that needs no saving, and that of the link in the address. */
  #revisions = { seen: 0, saved: 0, linked: -1 };
  #timer = 0;
  /** The wait between the saves of a running board. There are none after one has failed. */
  #runningMs = RUNNING.ms;
  #savesUnderWay = 0;
  #isLarge = false;
  /** @type {Frame | undefined} */
  #frame;

  /**
   * @param {Channel} player
   * @param {(saved: Answer<"saved">) => Promise<void>} store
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

  welcome() {
    [this.#revisions.linked, this.isRunning, this.#frame] = [-1, false, undefined];
    this.#needNoSave(0);
    showSaving('none');
  }

  /** @param {Status} status */
  note({ revision, running, population }) {
    // Start changes the revision, but leaves the board to the saves of the run.
    const hasStarted = running && !this.isRunning;
    [this.isRunning, this.#isLarge] = [running, Number(population) > LARGE_POPULATION];
    const isNew = !hasStarted && revision !== this.#revisions.seen && revision !== this.#revisions.saved;
    this.#revisions.seen = revision;
    if (isNew) this.#noteChange(this.#isLarge ? LULL_MS.large : LULL_MS.small);
    else this.#keepUpWithRun();
  }

  /** @param {Frame} frame */
  show(frame) {
    if (!this.#frame && frame.status.revision === 0 && !this.#isLarge) this.#fetchUntouched();
    this.#frame = frame;
  }

  /** @param {Request} request */
  noteMove(request) {
    if (this.#frame) this.strokes.note(request, this.#frame);
  }

  /**
   * @param {Request} request
   * @param {boolean} movesView
   */
  noteDeed(request, movesView) {
    const { saved, linked } = this.#revisions;
    if (movesView) {
      if (saved !== 0 && saved !== linked && !this.isRunning) this.#noteChange(LULL_MS.view);
      return;
    }
    this.noteMove(request);
    // A press has changed nothing yet, and a drag along the time bar is many jumps.
    const isOver = request.type === 'pointer' ? request.phase === 'up' : request.type !== 'goTo';
    // The save follows straight on the deed, with no wait for a frame, in case the page is about to go.
    if (isOver && !this.#isLarge) this.save(saved);
  }

  /** @param {number} revision That of a stored board which is back. It is saved all the same, as this tab's own. */
  noteRestored(revision) {
    this.#needNoSave(revision);
    showSaving('saved');
    this.#saveAfter(LULL_MS.small);
  }

  /** @param {number} revision That of a link's board. It is never saved, because the address holds it. */
  noteLinked(revision) {
    this.#revisions.linked = revision;
    this.#needNoSave(revision);
    showSaving('none');
  }

  /** Saves now what would be saved later. */
  async flush() {
    if (this.isStale || this.isRunning) await this.save();
  }

  /** @param {number | null} unlessRevision Nothing is saved if the board still has this one. */
  async save(unlessRevision = null) {
    if (unlessRevision === null) this.#cancelTimer();
    const [began, deeds] = [performance.now(), this.strokes.count];
    this.#savesUnderWay++;
    const { answer, error } = await this.#player.attempt({ type: 'save', unlessRevision }, 'saved');
    if (error) {
      this.#runningMs = Infinity;
      notify(error, true);
      showSaving('unsaved');
    } else {
      this.strokes.noteSaved(deeds);
    }
    if (answer && answer.reply.revision !== this.#revisions.linked) {
      if (answer.reply.revision !== this.#revisions.saved) showSaving('saving');
      [this.#revisions.saved, this.untouched] = [answer.reply.revision, undefined];
      this.#runningMs = Math.max(RUNNING.ms, (performance.now() - began) / RUNNING.share);
      await this.#store(answer);
    }
    this.#savesUnderWay--;
    if (answer) this.#keepUpWithRun();
  }

  async #fetchUntouched() {
    const { answer } = await this.#player.attempt({ type: 'save', unlessRevision: null }, 'saved');
    if (answer?.reply.revision === 0) this.untouched = answer;
  }

  /** @param {number} revision */
  #needNoSave(revision) {
    this.#cancelTimer();
    [this.#revisions.seen, this.#revisions.saved, this.untouched] = [revision, revision, undefined];
    this.strokes.noteSaved(this.strokes.count);
  }

  #cancelTimer() {
    clearTimeout(this.#timer);
    [this.#timer, this.isStale] = [0, false];
  }

  /** @param {number} lull In milliseconds. */
  #noteChange(lull) {
    showSaving('saving');
    this.isStale = true;
    this.#saveAfter(lull);
  }

  #keepUpWithRun() {
    const isIdle = !this.#timer && this.#savesUnderWay === 0;
    if (this.isRunning && isIdle && Number.isFinite(this.#runningMs)) this.#saveAfter(this.#runningMs);
  }

  /** @param {number} delay In milliseconds. */
  #saveAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => (this.#savesUnderWay === 0 ? this.save() : this.#saveAfter(delay)), delay);
  }
}
