// Keeps this tab's board across reloads and restarts of the server. Drawings have records of their own besides.

import { byId, focusBoard, setText } from './dom.js';
import { Claim } from './locks.js';
import { notify } from './notices.js';
import * as storage from './storage.js';

/** @import { Drawings } from "./drawings.js" */
/** @import { Ask } from "./requests.js" */
/** @import { Drawing, TabBoard } from "./storage.js" */
/** @import { Status } from "./wire.js" */

/** Per tab: the id of its board, and that of its record of version 1. */
const [OWN, FORMER] = ['gol.tab', 'gol.drawing'];
/** A large board takes a while to write out, so it waits for a longer lull. */
const LULL_MS = { small: 40, large: 800, view: 400 };
const LARGE_POPULATION = 200_000;
/** A board that was being restored when the connection broke this often is the likely cause. */
const MOST_ATTEMPTS = 3;
const SAVED = 'This board is saved in your browser.';

/** @type {(drawing: Drawing | undefined) => TabBoard | undefined} */
const boardOf = (drawing) =>
  drawing && {
    version: drawing.version === storage.DRAWING_VERSION ? storage.TAB_VERSION : Infinity,
    id: '',
    savedAt: drawing.editedAt,
    launch: drawing.launch ?? null,
    session: drawing.session,
    drawing: { id: drawing.id, editedAt: drawing.editedAt },
  };

/**
 * The board with this id, or else this tab's own, or else the most recent one.
 * @param {string} id
 */
async function findBoard(id) {
  const [own, former] = [OWN, FORMER].map((key) => storage.readItem('sessionStorage', key) ?? '');
  return (
    (await storage.readTabBoard(id || own)) ??
    boardOf(await storage.readDrawing(former)) ??
    (await storage.readLatestTabBoard()) ??
    boardOf(await storage.readDrawing((await storage.listDrawings())[0]?.id ?? ''))
  );
}

export class Keeper {
  #ask;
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
  #revision = 0;
  #timer = 0;
  #isRunning = false;
  #savesUnderWay = 0;
  #isStale = false;
  #hasWarned = false;

  /**
   * @param {Ask} ask
   * @param {Drawings} drawings
   */
  constructor(ask, drawings) {
    this.#ask = ask;
    this.#drawings = drawings;
    byId('take-offer').addEventListener('click', () => {
      if (this.#offered) this.#restore(this.#offered);
      this.#withdrawOffer();
    });
    byId('decline-offer').addEventListener('click', () => this.#withdrawOffer());
    document.addEventListener('visibilitychange', () => this.flush());
  }

  /**
   * Takes over the record that it finds unless an open tab has it, so that visits do not pile up records.
   * @param {string} id One that `park` gave, or empty.
   */
  async load(id) {
    try {
      this.#board = await findBoard(id);
      if (this.#board && (await this.#claim.take(this.#board.id))) this.#id = this.#board.id;
      await storage.dropOldTabBoards();
    } catch {
      // The first save says that nothing can be stored.
    }
    if (this.#board && this.#board.version !== storage.TAB_VERSION) {
      notify('the saved board is from a newer gol, and is left as it is', true);
      this.#letGo();
    }
    if (this.#id) storage.writeItem('sessionStorage', OWN, this.#id);
  }

  /**
   * Gives a new player the board.
   * @param {string | null} launch
   */
  async introduce(launch) {
    if (this.#launch === undefined) {
      this.#launch = launch;
      if (this.#board && launch !== null && launch !== this.#board.launch) this.#setAside(this.#board);
    }
    this.#drawings.forgetRounds();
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
  }

  /** After an error from the player: a board that it would not take is left as it is. */
  noteError() {
    if (this.#attempts > 0) this.#letGo();
  }

  /** @param {Status} status */
  note({ revision, running, population }) {
    this.#isRunning = running;
    if (revision === this.#revision) return;
    this.#revision = revision;
    if (revision !== 0) this.#saveAfter(Number(population) > LARGE_POPULATION ? LULL_MS.large : LULL_MS.small);
  }

  /** Saves now what would be saved after the next lull. */
  async flush() {
    if (this.#isStale) await this.#save();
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
    storage.writeItem('sessionStorage', OWN, id);
    this.#needNoSave(revision, SAVED);
    this.#withdrawOffer();
  }

  /**
   * Leaves the stored board as it is, now that a link has taken its place.
   * @param {number} revision It needs no saving, because the address holds it.
   */
  makeWay(revision) {
    if (this.#board) this.#setAside(this.#board);
    this.#needNoSave(revision, '');
  }

  viewMoved() {
    if (this.#id && !this.#isRunning) this.#saveAfter(LULL_MS.view);
  }

  /**
   * Gives the revision that it has on the board, if it got there.
   * @param {TabBoard} board
   */
  async #restore({ session, drawing }) {
    const restored = (await this.#ask({ type: 'restore', session }, 'restored'))?.reply;
    if (restored && drawing) this.#drawings.adopt(restored.round, drawing);
    // Its own record could not be written at the time.
    else if (restored?.isDrawing) this.#ask({ type: 'keep' });
    return restored?.revision;
  }

  /**
   * @param {number} revision
   * @param {string} news
   */
  #needNoSave(revision, news) {
    clearTimeout(this.#timer);
    [this.#revision, this.#timer, this.#isStale] = [revision, 0, false];
    setText(byId('saved'), news);
  }

  /** @param {number} delay */
  #saveAfter(delay) {
    setText(byId('saved'), 'Saving…');
    this.#isStale = true;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#timer = 0;
      if (this.#savesUnderWay === 0) this.#save();
    }, delay);
  }

  async #save() {
    clearTimeout(this.#timer);
    [this.#timer, this.#isStale] = [0, false];
    this.#savesUnderWay++;
    const saved = await this.#ask({ type: 'save' }, 'saved');
    const isStored = saved && (await this.#store(new TextDecoder().decode(saved.payload), saved.reply.round));
    this.#savesUnderWay--;
    if (this.#isStale && !this.#timer) this.#save();
    else if (!this.#isStale) setText(byId('saved'), isStored ? SAVED : 'This board is not saved.');
  }

  /**
   * @param {string} session
   * @param {number} round
   */
  async #store(session, round) {
    if (!this.#id) this.#claim.take((this.#id = storage.newId()));
    const [id, launch, drawing] = [this.#id, this.#launch ?? null, this.#drawings.lineageOf(round)];
    const board = { version: storage.TAB_VERSION, id, savedAt: Date.now(), launch, session, drawing };
    this.#board = board;
    const hasDrawings = await this.#drawings.flush();
    try {
      storage.writeItem('sessionStorage', OWN, id);
      await storage.writeTabBoard({ ...board, drawing: this.#drawings.isStored(drawing) ? drawing : null });
      this.#hasWarned = false;
      return hasDrawings;
    } catch (error) {
      if (!this.#hasWarned) notify(storage.refusalOf(error), true);
      this.#hasWarned = true;
      return false;
    }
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
