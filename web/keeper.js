// Keeps this tab's drawing across reloads and restarts of the server.

import { byId, focusBoard, setText } from './dom.js';
import { notify } from './notices.js';
import { abbreviated } from './numbers.js';
import {
  claim,
  dropOldDrawings,
  readDrawing,
  readItem,
  readLatestDrawing,
  writeDrawing,
  writeItem,
} from './storage.js';

/** @import { Drawing } from "./storage.js" */
/** @import { Send } from "./transport.js" */
/** @import { Status } from "./wire.js" */

const VERSION = 1;
/** Per tab: the id of its drawing. */
const OWN = 'gol.drawing';
/** A large board takes a while to write out, so it waits for a longer lull. */
const LULL_MS = { small: 40, large: 800, view: 400 };
const LARGE_POPULATION = 200_000;
/** A drawing that was being restored when the connection broke this often is the likely cause. */
const MOST_ATTEMPTS = 3;

export class Keeper {
  #send;
  #id = '';
  /** @type {Drawing | undefined} What a new player should be given. */
  #drawing;
  /** @type {Drawing | undefined} What a launched pattern or a link took the place of. */
  #offered;
  #title = '';
  #isSwitching = false;
  /** @type {string | null | undefined} As on first load, so that a reconnected tab does not pass for a new launch. */
  #launch;
  #attempts = 0;
  #revision = 0;
  #timer = 0;
  #isRunning = false;
  #isSaving = false;
  #isStale = false;
  #hasWarned = false;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    byId('take-offer').addEventListener('click', () => this.#offered && this.switchTo(this.#offered));
    byId('decline-offer').addEventListener('click', () => this.#withdrawOffer());
  }

  /** That of the board on show, once it has been stored. */
  get id() {
    return this.#drawing?.id;
  }

  /** Finds this tab's drawing, or else the most recent one. */
  async load() {
    const own = readItem('sessionStorage', OWN);
    if (own && (await claim(own))) this.#id = own;
    try {
      this.#drawing = (own && (await readDrawing(own))) || (await readLatestDrawing());
      await dropOldDrawings();
    } catch {
      this.#id = '';
    }
    if (this.#drawing && this.#drawing.version !== VERSION) {
      notify('the saved board is from a newer gol, and is left as it is', true);
      this.#letGo();
    }
  }

  /**
   * Gives a new player the drawing.
   * @param {string | null} launch
   */
  introduce(launch) {
    if (this.#launch === undefined) {
      this.#launch = launch;
      if (this.#drawing && launch !== null && launch !== this.#drawing.launch) this.#setAside(this.#drawing);
    }
    clearTimeout(this.#timer);
    this.#revision = 0;
    this.#isSaving = this.#isStale = this.#isSwitching = false;
    if (!this.#drawing) return;
    if (++this.#attempts <= MOST_ATTEMPTS) return this.#send({ type: 'restore', session: this.#drawing.session });
    notify('the saved board could not be brought back, and is left as it is', true);
    this.restored(false);
  }

  /** @param {boolean} ok */
  restored(ok) {
    if (ok ? this.#isSwitching : this.#attempts > 0) this.#letGo();
    [this.#attempts, this.#isSwitching] = [0, false];
  }

  /**
   * Shows a copy of a stored drawing. The one on show stays in the store.
   * @param {Drawing} drawing
   */
  switchTo({ session }) {
    this.flush();
    this.#isSwitching = true;
    this.#send({ type: 'restore', session });
    this.#withdrawOffer();
  }

  /** @param {Status} status */
  note({ revision, running, population, name, generation }) {
    const cells = `${abbreviated(population)} ${population === '1' ? 'cell' : 'cells'}`;
    this.#title = `${name || 'Drawing'}: ${cells} at generation ${abbreviated(generation)}`;
    this.#isRunning = running;
    if (revision === this.#revision) return;
    this.#revision = revision;
    if (revision !== 0) this.#saveAfter(Number(population) > LARGE_POPULATION ? LULL_MS.large : LULL_MS.small);
  }

  /** Saves now what would be saved after the next lull. */
  flush() {
    if (!this.#isStale) return;
    clearTimeout(this.#timer);
    this.#isSaving = false;
    this.#save();
  }

  /**
   * Leaves the stored drawing as it is, now that a link has taken its place on the board.
   * @param {number | undefined} revision One that needs no saving, because the address holds it.
   */
  makeWay(revision) {
    if (this.#drawing) this.#setAside(this.#drawing);
    if (revision === undefined) return;
    clearTimeout(this.#timer);
    [this.#revision, this.#timer, this.#isStale] = [revision, 0, false];
    setText(byId('saved'), '');
  }

  viewMoved() {
    if (this.#drawing && !this.#isRunning) this.#saveAfter(LULL_MS.view);
  }

  /** A save that fails is answered only by an error, so any error ends the wait for one. */
  stopWaiting() {
    this.#isSaving = false;
  }

  /** @param {string} session */
  async store(session) {
    if (!this.#id) claim((this.#id = [...crypto.getRandomValues(new Uint32Array(3))].join('-')));
    const [id, title, launch] = [this.#id, this.#title, this.#launch ?? null];
    this.#drawing = { version: VERSION, id, savedAt: Date.now(), launch, title, session };
    try {
      const writing = writeDrawing(this.#drawing);
      writeItem('sessionStorage', OWN, this.#id);
      await writing;
      if (!this.#isStale) setText(byId('saved'), 'This board is saved in your browser.');
    } catch {
      setText(byId('saved'), 'This board is not saved.');
      if (!this.#hasWarned) notify('this browser will not store the board: download it to keep it', true);
      this.#hasWarned = true;
    }
    this.#isSaving = false;
    if (this.#isStale && !this.#timer) this.#save();
  }

  /** @param {number} delay */
  #saveAfter(delay) {
    setText(byId('saved'), 'Saving…');
    this.#isStale = true;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#save(), delay);
  }

  #save() {
    this.#timer = 0;
    if (this.#isSaving) return;
    [this.#isSaving, this.#isStale] = [true, false];
    this.#send({ type: 'save' });
  }

  /** Leaves the stored drawing as it is: the next save takes a new id. */
  #letGo() {
    [this.#drawing, this.#id] = [undefined, ''];
  }

  /** @param {Drawing} drawing */
  #setAside(drawing) {
    this.#offered = drawing;
    byId('offer').hidden = false;
    this.#letGo();
  }

  #withdrawOffer() {
    byId('offer').hidden = true;
    focusBoard();
  }
}
