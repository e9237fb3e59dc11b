// Runs the panel that searches soups. The search runs while the panel is open, and a reload keeps its census.

import { thumbnail } from './cards.js';
import { closeAfter } from './dialogs.js';
import { byId, make, onClick, onSubmit, setText } from './dom.js';
import { grouped } from './numbers.js';
import { readItem, writeItem } from './storage.js';

/** @import { Ask } from "./requests.js" */
/** @import { Catalogue, CensusTable, Choice, Find, FindGroup, Reply, Sketch, Status } from "./wire.js" */

/** The key in session storage of the result, in the form in which `gol search` saves it. */
const RESULT_KEY = 'gol-search';

/** @param {Pick<Choice, "id" | "name">} choice */
const option = ({ id, name }) => make('option', { value: id }, name);

/** Returns a random prefix, which names soups that nobody has searched before. */
const freshPrefix = () => `${Math.random().toString(36).slice(2, 8)}_`;

/** @param {Pick<CensusTable, "rule" | "symmetry" | "prefix">} plan */
const keyOf = ({ rule, symmetry, prefix }) => JSON.stringify([rule, symmetry, prefix]);

/** The part of the page behind the panel "Search soups". */
export class SoupSearch {
  #ask;
  #askInBackground;
  #panel = byId('soups', HTMLDialogElement);
  #rule = byId('soup-rule', HTMLSelectElement);
  #symmetry = byId('soup-symmetry', HTMLSelectElement);
  #prefix = byId('soup-prefix', HTMLInputElement);
  /** @type {CensusTable | undefined} */
  #census;
  /** @type {Map<string, Sketch>} The thumbnail of each find, which the player sends only once. */
  #thumbnails = new Map();
  /**
   * The groups by title and the cards by id, which stay in place while their counts change.
   * @type {Map<string, HTMLElement>}
   */
  #elements = new Map();
  /** @type {Status | undefined} */
  #status;
  /** @type {Map<string, string>} The result of each search since the page loaded, to go on with. */
  #results = new Map();
  #resumesOnShow = false;

  /**
   * @param {Ask} ask
   * @param {Ask} askInBackground
   */
  constructor(ask, askInBackground) {
    this.#ask = ask;
    this.#askInBackground = askInBackground;
    this.#prefix.value = freshPrefix();
    onSubmit('soup-form', () => (this.#census?.isRunning && this.#formMatchesCensus() ? this.#pause() : this.#start()));
    byId('soup-form').addEventListener('input', () => this.#labelButton());
    onClick('save-census', () => ask({ type: 'exportSearch' }));
    this.#panel.addEventListener('show', () => {
      this.#offerBoardRule();
      if (this.#resumesOnShow && this.#formMatchesCensus()) this.#start();
    });
    this.#panel.addEventListener('close', () => {
      this.#resumesOnShow = Boolean(this.#census?.isRunning);
      if (this.#resumesOnShow) this.#pause();
    });
  }

  /**
   * Fills in the lists, and gives the stored search to a new player, which knows nothing of it.
   * @param {Catalogue} catalogue
   */
  onConnect({ soupRules, symmetries }) {
    this.#rule.replaceChildren(...soupRules.map(option));
    this.#symmetry.replaceChildren(...symmetries.map(option));
    this.#census = undefined;
    const result = readItem('sessionStorage', RESULT_KEY);
    if (result) this.#askInBackground({ type: 'restoreSearch', result });
  }

  /** @param {Status} status */
  onStatus(status) {
    this.#status = status;
  }

  /**
   * @param {Reply} census
   * @param {Uint8Array} result
   */
  onReply(census, result) {
    if (census.type !== 'census') return;
    if (!this.#census || keyOf(this.#census) !== keyOf(census)) {
      this.#elements.clear();
      this.#chooseRule(census.rule);
      [this.#symmetry.value, this.#prefix.value] = [census.symmetry, census.prefix];
    }
    this.#census = census;
    const text = new TextDecoder().decode(result);
    this.#results.set(keyOf(census), text);
    writeItem('sessionStorage', RESULT_KEY, text);
    const { rule, symmetry, soups, objects, kinds, rate, groups } = census;
    const pace = rate ? ` ${grouped(String(Math.round(rate)))} soups a second.` : '';
    const totals = `${grouped(soups)} ${symmetry} soups in ${rule} left ${grouped(objects)} objects of ${kinds} kinds.`;
    setText(byId('soup-totals'), totals + pace);
    arrange(
      byId('census'),
      groups.filter(({ finds }) => finds.length > 0).map((group) => this.#group(group)),
    );
    [byId('about-soups').hidden, byId('soup-status').hidden] = [true, false];
    this.#labelButton();
  }

  #plan() {
    return { rule: this.#rule.value, symmetry: this.#symmetry.value, prefix: this.#prefix.value };
  }

  #start() {
    const result = this.#results.get(keyOf(this.#plan()));
    if (result && !this.#formMatchesCensus()) this.#ask({ type: 'restoreSearch', result });
    this.#ask({ type: 'search', ...this.#plan() });
  }

  #pause() {
    this.#askInBackground({ type: 'pauseSearch' });
  }

  /** Says whether the form still describes the census. */
  #formMatchesCensus() {
    return this.#census !== undefined && keyOf(this.#census) === keyOf(this.#plan());
  }

  #labelButton() {
    const start = this.#results.has(keyOf(this.#plan())) ? 'Go on' : 'Search';
    setText(byId('run-search'), this.#census?.isRunning && this.#formMatchesCensus() ? 'Pause' : start);
  }

  /**
   * Opens a soup and identifies it. The answer says what the soup leaves, and offers to go there.
   * @param {string} soup
   */
  async #open(soup) {
    const opened = this.#ask({ type: 'openSoup', soup });
    closeAfter(opened);
    if (await opened) this.#ask({ type: 'command', command: 'identify' });
  }

  /** @param {string} id */
  #addRule(id) {
    if (![...this.#rule.options].some(({ value }) => value === id)) this.#rule.append(option({ id, name: id }));
  }

  /** @param {string} id */
  #chooseRule(id) {
    this.#addRule(id);
    this.#rule.value = id;
  }

  /** Adds the board's rule to the list, which is how a rule of the user's own gets there. */
  #offerBoardRule() {
    if (this.#status?.showsHistory !== false) return;
    if (this.#census) this.#addRule(this.#status.rule);
    else this.#chooseRule(this.#status.rule);
  }

  /**
   * @param {string} key
   * @param {() => HTMLElement} create
   */
  #element(key, create) {
    const element = this.#elements.get(key) ?? create();
    this.#elements.set(key, element);
    return element;
  }

  /** @param {FindGroup} group */
  #group({ title, finds, leftOut }) {
    const section = this.#element(title, () => make('section', {}, make('h3'), make('ul', { className: 'finds' })));
    const [heading, list] = section.children;
    setText(heading, leftOut > 0 ? `${title}: the rarest ${finds.length} of ${finds.length + leftOut}` : title);
    arrange(
      list,
      finds.map((find) => this.#card(find)),
    );
    return section;
  }

  /** @param {Find} find */
  #card({ id, label, detail, figure, soup, thumbnail: sketch }) {
    if (sketch) this.#thumbnails.set(id, sketch);
    const card = this.#element(id, () => {
      const onclick = () => this.#open(soup);
      const words = [make('strong', {}, label), make('span')];
      const title = `${detail}\nOpens the soup ${soup}`;
      return make('li', {}, make('button', { title, onclick }, thumbnail(this.#thumbnails.get(id)), ...words));
    });
    setText(card.querySelector('span') ?? card, figure);
    return card;
  }
}

/**
 * Gives an element these children. Those that are in place already are left alone, so that they keep the focus and a
 * press on one still clicks.
 * @param {Element} parent
 * @param {Element[]} children
 */
function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, place) => {
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
  });
}
