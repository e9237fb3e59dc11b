// Makes the cards and thumbnails that the gallery and My boards have in common.

import { make, svgElement } from './dom.js';

/** @import { Sketch } from "./wire.js" */

/** Small patterns get this much room, so that a block does not fill its card. */
const SMALLEST_THUMBNAIL = 7;

/**
 * Draws a sketch as an SVG picture. Without a sketch, the picture is empty.
 * @param {Sketch} [sketch]
 */
export function thumbnail({ rows, colours } = { rows: [], colours: [] }) {
  const [columns, lines] = [rows[0]?.length ?? 0, rows.length];
  const [width, height] = [columns, lines].map((side) => Math.max(side, SMALLEST_THUMBNAIL));
  const side = Math.max(width, height) > 40 ? 1 : 0.88;
  const viewBox = `${(columns - width) / 2} ${(lines - height) / 2} ${width} ${height}`;
  const picture = svgElement('svg', { viewBox, 'aria-hidden': 'true' });
  const [ground, ...inks] = colours.map((colour) => `rgb(${colour.join(' ')})`);
  for (const letter of new Set(rows.join('').replaceAll('.', ''))) {
    const squares = rows.flatMap((row, y) =>
      [...row].map((cell, x) => (cell === letter ? `M${x} ${y}h${side}v${side}h-${side}z` : '')),
    );
    const path = picture.appendChild(svgElement('path', { d: squares.join('') }));
    path.style.fill = inks[letter.charCodeAt(0) - 'O'.charCodeAt(0)] ?? '';
  }
  picture.style.background = ground ?? '';
  return picture;
}

/**
 * Makes the list item for a pattern: its thumbnail, its name, a line about it, and buttons to open and stamp it.
 * @param {{ name: string, thumbnail?: Sketch, about: (Node | string)[] }} pattern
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
