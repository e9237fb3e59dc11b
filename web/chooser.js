// Lists the patterns of a file or a paste that has several, for the user to choose from.

import { closeAfter, showDialog } from './dialogs.js';
import { byId, make, setText } from './dom.js';

/** @import { Ask } from "./requests.js" */
/** @import { Reply } from "./wire.js" */

/** A list of ships may have thousands, of which only so many are shown at a time. */
const MOST_LISTED = 200;
/** A list of up to this many needs no search. */
const FEW = 8;

/** The part of the page that offers the choice among a file's patterns. */
export class Chooser {
  #ask;
  /** @type {string[]} */
  #names = [];
  #query = byId('choice-query', HTMLInputElement);

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
    this.#query.addEventListener('input', () => this.#list());
    this.#query.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter') return;
      event.preventDefault();
      byId('choice-list').querySelector('button')?.click();
    });
    byId('choice').addEventListener('show', () =>
      (this.#names.length > FEW ? this.#query : byId('choice-list').querySelector('button'))?.focus(),
    );
  }

  /** A new player knows nothing of the last file. */
  onConnect() {
    byId('choose-again').hidden = true;
  }

  /** @param {Reply} reply */
  onReply(reply) {
    if (reply.type !== 'choice') return;
    [this.#names, this.#query.value, byId('choose-again').hidden] = [reply.names, '', false];
    setText(byId('choice-title'), `Which of these ${reply.names.length.toLocaleString('en')} patterns?`);
    byId('choice-search').hidden = reply.names.length <= FEW;
    this.#list();
    showDialog('choice');
  }

  #list() {
    const wanted = this.#query.value.trim().toLowerCase();
    const all = this.#names.map((name, i) => ({ name, number: String(i + 1) }));
    const byName = all.filter(({ name, number }) => number !== wanted && name.toLowerCase().includes(wanted));
    const found = [...all.filter(({ number }) => number === wanted), ...byName];
    const item = (/** @type {{ name: string, number: string }} */ { name, number }) => {
      const onclick = () => closeAfter(this.#ask({ type: 'choose', wanted: number }));
      return make('li', {}, make('button', { onclick }, make('small', {}, number), ' ', name));
    };
    byId('choice-list').replaceChildren(...found.slice(0, MOST_LISTED).map(item));
    const more = found.length - MOST_LISTED;
    const rest = more > 0 ? `Type to find the other ${more.toLocaleString('en')}.` : '';
    setText(byId('choice-rest'), found.length === 0 ? 'No pattern matches.' : rest);
  }
}
