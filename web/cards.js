// What the cards of the gallery and of My boards have in common.

import { drawing, make } from './dom.js';

/** @import { Sketch } from "./wire.js" */

/** Small patterns get this much room, so that a block does not fill its card. */
const SMALLEST_THUMBNAIL = 7;

/** @param {Sketch} rows */
export function thumbnail(rows) {
  const [columns, lines] = [rows[0]?.length ?? 0, rows.length];
  const [width, height] = [columns, lines].map((side) => Math.max(side, SMALLEST_THUMBNAIL));
  const side = Math.max(width, height) > 40 ? 1 : 0.88;
  const squares = rows.flatMap((row, y) =>
    [...row].map((cell, x) => (cell === 'O' ? `M${x} ${y}h${side}v${side}h-${side}z` : '')),
  );
  return drawing(`${(columns - width) / 2} ${(lines - height) / 2} ${width} ${height}`, squares.join(''));
}

/**
 * @param {{ name: string, thumbnail: Sketch, about: (Node | string)[] }} pattern
 * @param {(action: "open" | "stamp") => void} choose
 */
export function card({ name, thumbnail: sketch, about }, choose) {
  const picture = thumbnail(sketch);
  picture.addEventListener('click', () => choose('open'));
  return make(
    'li',
    {},
    picture,
    make('h3', {}, name),
    make('p', { className: 'hint' }, ...about),
    make(
      'div',
      { className: 'row choices' },
      make('button', { ariaLabel: `Open ${name}`, onclick: () => choose('open') }, 'Open'),
      make('button', { ariaLabel: `Stamp ${name}`, onclick: () => choose('stamp') }, 'Stamp'),
    ),
  );
}
