// Runs the panel "My boards", which lists the drawings that this browser keeps.

import { card, thumbnail as pictureOf } from './cards.js';
import { closeAfter, closeDialog, openDialog, showDialog } from './dialogs.js';
import { byId, make, onClick, setText } from './dom.js';
import { icon } from './icons.js';
import { dismissAll, notify, notifyWithButton } from './notices.js';
import { abbreviated, counted } from './numbers.js';
import * as storage from './storage.js';
import { IS_STATIC } from './transport.js';

/** @import { Backups } from "./backups.js" */
/** @import { Drawings } from "./drawings.js" */
/** @import { TabBoardStore } from "./tab-board-store.js" */
/** @import { Ask } from "./requests.js" */
/** @import { Drawing } from "./storage.js" */
/** @import { StartPreview } from "./wire.js" */
/** @typedef {Omit<Drawing, "session">} Listed A drawing as it is listed, without its cells. */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const LONGEST_NAME = 100;

/** @param {Listed} drawing */
function countOf({ version, population }) {
  if (version !== storage.DRAWING_VERSION) return 'From a newer gol';
  if (population === undefined) return 'Cannot be read';
  return `${abbreviated(population)} ${population === '1' ? 'cell' : 'cells'}`;
}

/** The list of stored drawings, and what their owner can do with them. */
export class MyBoards {
  #ask;
  #drawings;
  #backups;
  #list = byId('board-cards');
  /** @type {Map<string, Drawing>} The deleted drawings, which can be brought back until the page is left. */
  #deleted = new Map();

  /**
   * @param {Ask} ask
   * @param {Drawings} drawings
   * @param {TabBoardStore} tabBoard
   * @param {Backups} backups
   */
  constructor(ask, drawings, tabBoard, backups) {
    this.#ask = ask;
    this.#drawings = drawings;
    this.#backups = backups;
    byId('may-be-installed').hidden = !IS_STATIC;
    byId('my-boards').addEventListener('show', () => {
      this.#list.replaceChildren();
      this.#update(() => tabBoard.flush());
    });
    onClick('keep-board', () =>
      this.#update(async () => (await ask({ type: 'keep' })) && ask({ type: 'save', unlessRevision: null })),
    );
  }

  /**
   * Adds backups and pattern files. The first pattern goes on the board, unless the list is open.
   * @param {File[]} files
   */
  async addFiles(files) {
    dismissAll();
    const { refusals, firstPatternId, ...total } = await this.#backups.addFiles(files);
    const [hasAny, isListed] = [refusals.length < files.length, openDialog() === byId('my-boards')];
    const challenges = total.solved > 0 ? ` and ${counted(total.solved, 'solved challenge')}` : '';
    const present = total.present > 0 ? ` ${total.present} ${total.present === 1 ? 'was' : 'were'} here already.` : '';
    const news = `Added ${counted(total.added, 'board')}${challenges}.${present}`;
    if (firstPatternId && !isListed) {
      closeDialog();
      await this.#use(firstPatternId, 'open');
      notifyWithButton(news, 'Show My boards', () => showDialog('my-boards'));
    } else if (hasAny) {
      if (isListed) await this.#update(async () => {});
      else showDialog('my-boards');
      notify(news);
    }
    if (refusals.length > 0) notify(refusals.join(' '), true);
  }

  /**
   * Makes a change, and lists the drawings as they then are.
   * @param {() => Promise<unknown>} change
   * @param {string} [focused] The label of the button to focus afterwards.
   */
  async #update(change, focused) {
    try {
      await change();
      await this.#drawings.flush();
      await storage.completeOldDrawings((drawing) => this.#backups.describe(drawing));
      this.#show(await storage.listDrawings());
    } catch (error) {
      notify(storage.describeFailure(error), true);
    }
    [...this.#list.querySelectorAll('button')].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
    byId('may-be-cleared').hidden = Boolean(await navigator.storage?.persisted?.());
  }

  /** @param {Listed[]} drawings */
  #show(drawings) {
    // A backup may have brought a deleted drawing back.
    for (const { id } of drawings) this.#deleted.delete(id);
    const entries = [...drawings, ...this.#deleted.values()].sort((a, b) => b.editedAt - a.editedAt);
    this.#list.replaceChildren(
      ...entries.map((entry) => (this.#deleted.has(entry.id) ? this.#deletedCard(entry) : this.#card(entry))),
    );
    byId('no-boards').hidden = entries.length > 0;
    byId('keep-board').hidden = drawings.some(({ id }) => id === this.#drawings.shownId);
  }

  /** @param {Listed} drawing */
  #card(drawing) {
    const { id, name, editedAt, thumbnail, start } = drawing;
    const about = [
      countOf(drawing),
      id === this.#drawings.shownId ? ' · open now' : '',
      make('br'),
      WHEN.format(editedAt || 0),
    ];
    const item = card({ name, thumbnail, about }, (action) => closeAfter(this.#use(id, action)));
    if (start) item.append(this.#startButton(drawing, start));
    /** @type {[string, string, () => unknown][]} */
    const actions = [
      ['Rename', 'draw', () => this.#askForName(drawing, item)],
      ['Duplicate', 'copy', () => this.#update(() => duplicate(id), `Duplicate ${drawing.name}`)],
      ['Download', 'download', () => this.#use(id, 'download')],
      ['Delete', 'clear', () => this.#update(() => this.#delete(id), `Undo deleting ${drawing.name}`)],
    ];
    const buttons = actions.map(([title, symbol, onclick]) =>
      make('button', { title, ariaLabel: `${title} ${name}`, onclick }, icon(symbol)),
    );
    item.append(make('div', { className: 'row' }, ...buttons));
    return item;
  }

  /**
   * Makes the button that opens a drawing at its start. One stray click after a run makes the debris the last edit, and
   * the button shows that the drawing is still there.
   * @param {Listed} drawing
   * @param {StartPreview} start
   */
  #startButton({ id, name }, { generation, thumbnail }) {
    const open = async () => (await this.#use(id, 'open')) && this.#ask({ type: 'goTo', generation });
    return make(
      'button',
      { className: 'start', ariaLabel: `Open the start of ${name}`, onclick: () => closeAfter(open()) },
      pictureOf(thumbnail),
      make('span', {}, 'Its start'),
    );
  }

  /**
   * Makes the card that stands in the place of a deleted drawing.
   * @param {Listed} drawing
   */
  #deletedCard({ id, name }) {
    const bringBack = async () => {
      await storage.writeDrawing(/** @type {Drawing} */ (this.#deleted.get(id)));
      this.#deleted.delete(id);
    };
    const onclick = () => this.#update(bringBack, `Open ${name}`);
    return make(
      'li',
      { className: 'deleted' },
      make('p', { className: 'hint' }, `Deleted “${name}”`),
      make('button', { className: 'outlined', ariaLabel: `Undo deleting ${name}`, onclick }, 'Undo'),
    );
  }

  /**
   * @param {string} id
   * @param {"open" | "stamp" | "download"} action
   */
  async #use(id, action) {
    const drawing = await storage.readDrawing(id).catch(() => undefined);
    if (!drawing) return notify('that board has been deleted', true);
    if (action === 'download' && drawing.start) return this.#backups.backUpOne(drawing);
    const request = /** @type {const} */ ({ type: 'drawing', action, session: drawing.session, name: drawing.name });
    if (action !== 'open') return this.#ask(request);
    const received = await this.#ask(request, 'restored');
    if (received) this.#drawings.noteRestored(received.reply.round, { id, editedAt: drawing.editedAt });
    return received;
  }

  /** @param {string} id */
  async #delete(id) {
    const drawing = await storage.deleteDrawing(id);
    if (drawing) this.#deleted.set(id, drawing);
  }

  /**
   * Puts a field in place of the name. Enter or leaving the field renames the drawing, and Esc does not.
   * @param {Listed} drawing
   * @param {HTMLElement} item
   */
  #askForName(drawing, item) {
    const [{ id, name: old }, heading] = [drawing, item.querySelector('h3')];
    if (!heading) return;
    const field = make('input', { value: old, ariaLabel: 'Name', maxLength: LONGEST_NAME });
    const rename = async (/** @type {string} */ name) => {
      await storage.amendDrawing(id, { name });
      this.#drawings.rename(id, name);
    };
    field.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' && event.key !== 'Escape') return;
      event.preventDefault();
      if (event.key === 'Escape') field.value = old;
      /** @type {HTMLElement | null} */ (item.querySelector('[title=Rename]'))?.focus();
    });
    field.addEventListener('blur', () => {
      const name = (drawing.name = field.value.trim() || old);
      // The card is changed in place: the click that left the field may be on one of its buttons.
      setText(heading, name);
      field.replaceWith(heading);
      for (const button of item.querySelectorAll('button'))
        button.ariaLabel = `${button.ariaLabel?.slice(0, -old.length)}${name}`;
      if (name !== old) rename(name).catch((error) => notify(storage.describeFailure(error), true));
    });
    heading.replaceWith(field);
    field.focus();
    field.select();
  }
}

/** @param {string} id */
const duplicate = (id) =>
  storage.DRAWINGS.transact('readwrite', async (store) => {
    const drawing = await storage.drawingIn(store, id);
    if (drawing)
      await storage.addDrawingsTo(store, [{ ...drawing, name: `${drawing.name} copy`, editedAt: Date.now() }]);
  });
