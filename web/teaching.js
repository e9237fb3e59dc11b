// Marks the cell under the pointer, and shows what the teaching view says about it.

import { SHADE, colourOf, hasDarkGround } from './board.js';
import { NEIGHBOURS_OUTLINE, slanted } from './hexagons.js';
import { byId, hasOnlyTouch, make, setText } from './dom.js';

/** @import { Frame, Status } from "./wire.js" */

/** The smallest cell that is marked under the pointer, in CSS pixels. */
const SMALLEST_MARKED_CELL = 3;
/** The smallest cell that shows its count of neighbours, in CSS pixels. */
const SMALLEST_NUMBERED_CELL = 10;
/** The bit of the middle cell among the nine of a 3x3 square. */
const CENTRE = 1 << 4;

/** The legend's entries. Where live cells may be drawn blank, the words can only say what becomes of the picture. */
const LEGEND = [
  { shade: SHADE.alive, usual: 'Survives', inverted: 'Stays' },
  { shade: SHADE.born, usual: 'About to be born', inverted: 'About to appear' },
  { shade: SHADE.dying, usual: 'About to die', inverted: 'About to vanish' },
].map((entry) => ({ ...entry, swatch: make('span', { className: 'swatch' }), words: new Text() }));
byId('legend').append(...LEGEND.map(({ swatch, words }) => make('li', {}, swatch, words)));

/**
 * @param {Frame} frame
 * @param {Uint8Array} payload
 */
export function showTeaching(frame, payload) {
  const { status, cell, raster } = frame;
  showMarker(frame);
  byId('probe').style.colorScheme = hasDarkGround(payload) ? 'dark' : 'light';
  byId('teaching').hidden = !status.teaching;
  if (!status.teaching) return;
  setText(
    byId('reason'),
    raster.shrink > 0 ? 'Zoom in to see what each cell does.' : (cell?.reason ?? howToAsk(status)),
  );
  for (const { shade, usual, inverted, swatch, words } of LEGEND) {
    swatch.style.background = colourOf(payload, shade);
    setText(words, status.isDrawnInverted ? inverted : usual);
  }
  // Cells that stay have the colours of their states.
  byId('legend').children[0].toggleAttribute('hidden', status.states.length > 0);
}

/** @param {Status} status */
function howToAsk({ tool }) {
  const how = !hasOnlyTouch() ? 'Point at' : tool === 'pan' ? 'Tap' : 'Choose Pan, then tap';
  return `${how} a cell to see what happens to it next.${tool === 'pan' ? ' Choose Draw to change it.' : ''}`;
}

/**
 * Moves the marker, which is the element `#probe`, onto the cell under the pointer or the cursor.
 * @param {Frame} frame
 */
function showMarker({ cell, stamp, status, raster }) {
  const marker = byId('probe');
  const side = (cell?.area.width ?? 0) / devicePixelRatio;
  marker.hidden = side < SMALLEST_MARKED_CELL || stamp !== null;
  if (!cell) return;
  const middle = slanted([cell.area.x + cell.area.width / 2, cell.area.y + cell.area.height / 2], raster);
  const [left, top] = middle.map((pixels) => `${pixels / devicePixelRatio - side / 2}px`);
  marker.classList.toggle('round', raster.slantedAbout !== null);
  Object.assign(marker.style, { left, top, width: `${side}px`, height: `${side}px`, fontSize: `${0.75 * side}px` });
  marker.classList.toggle('alive', cell.alive);
  const isNumbered = status.teaching && cell.isDecidedByCount && side >= SMALLEST_NUMBERED_CELL;
  setText(byId('probe-count'), isNumbered ? String(cell.neighbours) : '');
  const outline = raster.slantedAbout && cell.counted ? NEIGHBOURS_OUTLINE : outlineOf(cell.counted | CENTRE);
  byId('probe-neighbours', SVGElement).setAttribute('d', status.teaching ? outline : '');
}

/**
 * Returns an SVG path along the sides that part these cells of a 3x3 square from all other cells.
 * @param {number} cells
 */
function outlineOf(cells) {
  /** @type {(x: number, y: number) => boolean} */
  const has = (x, y) => x >= 0 && x < 3 && y >= 0 && y < 3 && ((cells >> (8 - 3 * y - x)) & 1) === 1;
  let outline = '';
  for (let y = 0; y <= 3; y++) {
    for (let x = 0; x <= 3; x++) {
      if (has(x, y) !== has(x, y - 1)) outline += `M${x} ${y}h1`;
      if (has(x, y) !== has(x - 1, y)) outline += `M${x} ${y}v1`;
    }
  }
  return outline;
}
