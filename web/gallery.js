// The built-in patterns, to search, open and stamp.

import { closeDialog } from './dialogs.js';
import { byId, chip, drawing, focusBoard, make, setText } from './dom.js';
import { capitalised } from './numbers.js';

/** @import { Send } from "./transport.js" */
/** @import { GalleryEntry, Sketch } from "./wire.js" */

/** Small patterns get this much room, so that a block does not fill its card. */
const SMALLEST_THUMBNAIL = 7;

/** @param {Sketch} rows */
function thumbnail(rows) {
  const [columns, lines] = [rows[0]?.length ?? 0, rows.length];
  const [width, height] = [columns, lines].map((side) => Math.max(side, SMALLEST_THUMBNAIL));
  const side = Math.max(width, height) > 40 ? 1 : 0.88;
  const squares = rows.flatMap((row, y) =>
    [...row].map((cell, x) => (cell === 'O' ? `M${x} ${y}h${side}v${side}h-${side}z` : '')),
  );
  return drawing(`${(columns - width) / 2} ${(lines - height) / 2} ${width} ${height}`, squares.join(''));
}

export class Gallery {
  #send;
  #search = byId('search', HTMLInputElement);
  #category = '';
  /** @type {{ entry: GalleryEntry, card: HTMLElement }[]} */
  #cards = [];

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#search.addEventListener('input', () => this.#filter());
    // On a phone, the keyboard would cover the patterns.
    this.#search.autofocus = matchMedia('(pointer: fine)').matches;
  }

  /** @param {GalleryEntry[]} entries */
  offer(entries) {
    this.#cards = entries.map((entry) => ({ entry, card: this.#card(entry) }));
    byId('cards').replaceChildren(...this.#cards.map(({ card }) => card));
    const chips = ['', ...new Set(entries.map(({ category }) => category))].map((category) => {
      const onchange = () => {
        this.#category = category;
        this.#filter();
      };
      return chip(capitalised(category || 'all'), {
        type: 'radio',
        name: 'category',
        checked: category === this.#category,
        onchange,
      });
    });
    byId('categories').replaceChildren(...chips);
    this.#filter();
  }

  /** @param {GalleryEntry} entry */
  #card({ id, name, summary, thumbnail: sketch }) {
    /** @param {"open" | "stamp"} type */
    const choose = (type) => {
      this.#send({ type, id });
      closeDialog();
      focusBoard();
    };
    const buttons = /** @type {const} */ (['open', 'stamp']).map((type) =>
      make('button', { ariaLabel: `${capitalised(type)} ${name}`, onclick: () => choose(type) }, capitalised(type)),
    );
    const picture = thumbnail(sketch);
    picture.addEventListener('click', () => choose('open'));
    return make(
      'li',
      {},
      picture,
      make('h3', {}, name),
      make('p', { className: 'hint' }, summary),
      make('div', { className: 'row' }, ...buttons),
    );
  }

  #filter() {
    const words = this.#search.value.toLowerCase().split(/\s+/);
    for (const { entry, card } of this.#cards) {
      const text = [entry.id, entry.name, `${entry.category}s`, entry.summary].join(' ').toLowerCase();
      card.hidden = !['', entry.category].includes(this.#category) || !words.every((word) => text.includes(word));
    }
    setText(byId('no-match'), this.#cards.every(({ card }) => card.hidden) ? 'No pattern matches.' : '');
  }
}
