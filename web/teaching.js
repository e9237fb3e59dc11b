// The cell under the pointer, and what the teaching view says about it.

import { SHADE, colourOf, hasDarkGround } from './board.js';
import { byId, hasOnlyTouch, make, setText } from './dom.js';

/** @import { Frame, Status } from "./wire.js" */

/** In CSS pixels. */
const SMALLEST_PROBED_CELL = 3;
const SMALLEST_NUMBERED_CELL = 10;
const CENTRE = 1 << 4;

/** Where live cells may be drawn blank, the marks can only say what becomes of the picture. */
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
  showProbe(frame);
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

/** @param {Frame} frame */
function showProbe({ cell, stamp, status }) {
  const probe = byId('probe');
  const side = (cell?.area.width ?? 0) / devicePixelRatio;
  probe.hidden = side < SMALLEST_PROBED_CELL || stamp !== null;
  if (!cell) return;
  const [left, top] = [cell.area.x, cell.area.y].map((pixels) => `${pixels / devicePixelRatio}px`);
  Object.assign(probe.style, { left, top, width: `${side}px`, height: `${side}px`, fontSize: `${0.75 * side}px` });
  probe.classList.toggle('alive', cell.alive);
  const isNumbered = status.teaching && cell.isDecidedByCount && side >= SMALLEST_NUMBERED_CELL;
  setText(byId('probe-count'), isNumbered ? String(cell.neighbours) : '');
  byId('probe-neighbours', SVGElement).setAttribute('d', status.teaching ? outlineOf(cell.counted | CENTRE) : '');
}

/**
 * The sides that part these cells of a 3x3 square from all others.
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
