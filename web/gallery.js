// Shows the library of patterns, for the user to search, open and stamp.

import { card } from './cards.js';
import { closeAfter, closeDialog } from './dialogs.js';
import { byId, chip, setText } from './dom.js';
import { capitalised, grouped } from './numbers.js';

/** @import { Ask } from "./requests.js" */
/** @import { Catalogue, GalleryEntry } from "./wire.js" */
/** @typedef {{ entry: GalleryEntry, names: string[], about: string, card?: HTMLElement }} Item */

/** The most cards shown at once. The user's folders may hold thousands of patterns. */
const MOST_CARDS = 200;

/** @param {string} name */
const keyOf = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
/** @param {string} text */
const wordsOf = (text) => text.split(/\s+/).map(keyOf);

/** The part of the page behind the panel "Patterns". */
export class Gallery {
  #ask;
  #search = byId('search', HTMLInputElement);
  #category = '';
  /** @type {Item[]} */
  #items = [];

  /** @param {Ask} ask */
  constructor(ask) {
    this.#ask = ask;
    this.#search.addEventListener('input', () => this.#show());
    this.#search.addEventListener('keydown', (event) => {
      // WebKit keeps Escape for emptying the field, even once the field is empty.
      if (event.key === 'Escape' && !this.#search.value) {
        event.stopPropagation();
        closeDialog();
      }
      const [first] = event.key === 'Enter' && this.#search.value.trim() ? this.#matches() : [];
      if (first) this.#choose(first.entry, event.shiftKey ? 'stamp' : 'open');
    });
    byId('gallery').addEventListener('show', () => {
      this.#show();
      this.#search.setSelectionRange(0, this.#search.value.length);
    });
    // On a phone, the keyboard would cover the patterns.
    this.#search.autofocus = matchMedia('(pointer: fine)').matches;
  }

  /** @param {Catalogue} catalogue */
  onConnect({ patterns: entries }) {
    this.#items = entries.map((entry) => ({
      entry,
      names: [entry.name, ...entry.otherNames].map(keyOf),
      about: [`${keyOf(entry.category)}s`, entry.isPart ? 'parts' : '', ...wordsOf(entry.summary)].join(' '),
    }));
    const chips = ['', ...new Set(entries.map(({ category }) => category))].map((category) => {
      const onchange = () => {
        this.#category = category;
        this.#show();
      };
      return chip(capitalised(category || 'all'), {
        type: 'radio',
        name: 'category',
        checked: category === this.#category,
        onchange,
      });
    });
    byId('categories').replaceChildren(...chips);
    if (byId('gallery', HTMLDialogElement).open) this.#show();
  }

  /**
   * @param {GalleryEntry} entry
   * @param {"open" | "stamp"} type
   */
  #choose({ id, isFile }, type) {
    const outcome = this.#ask({ type, id });
    // Only a file can fail to load, and the user's next click may already be on its way to the board.
    closeAfter(isFile ? outcome : Promise.resolve(true));
  }

  /** Returns the patterns that mention every word: first an exact name, then those with the words in a name. */
  #matches() {
    const [whole, words] = [keyOf(this.#search.value), wordsOf(this.#search.value)];
    /** @param {string} text */
    const mentions = (text) => words.every((word) => text.includes(word));
    /** @param {Item} item */
    const rankOf = ({ names, about }) =>
      [names.includes(whole), mentions(names.join(' ')), mentions([...names, about].join(' '))].indexOf(true);
    return this.#items
      .filter(({ entry }) => ['', entry.category, entry.isPart && 'part'].includes(this.#category))
      .map((item) => ({ item, rank: rankOf(item) }))
      .filter(({ rank }) => rank >= 0)
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  }

  #show() {
    const matches = this.#matches();
    const isBrowsing = !this.#category && !this.#search.value.trim();
    const favourites = matches.filter(({ entry }) => isBrowsing && entry.favourite !== null);
    favourites.sort((a, b) => Number(a.entry.favourite) - Number(b.entry.favourite));
    const others = matches.filter((item) => !favourites.includes(item)).slice(0, MOST_CARDS - favourites.length);
    /** @param {Item} item */
    const cardOf = (item) =>
      (item.card ??= card({ ...item.entry, about: [item.entry.summary] }, (type) => this.#choose(item.entry, type)));
    byId('favourites').replaceChildren(...favourites.map(cardOf));
    byId('cards').replaceChildren(...others.map(cardOf));
    byId('favourites-shelf').hidden = !isBrowsing;
    const rest =
      matches.length > MOST_CARDS ? `Search to see the other ${grouped(`${matches.length - MOST_CARDS}`)}.` : '';
    setText(byId('no-match'), matches.length === 0 ? 'No pattern matches.' : rest);
  }
}
