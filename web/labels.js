// Draws the labels of a pattern. They keep their size as the view zooms, so one that would cover another goes just
// above or below its place, or else waits until there is room.

import { slanted } from './hexagons.js';

/** @import { Frame, ScreenArea } from "./wire.js" */

/** Sizes in CSS pixels. */
const [LABEL_LETTER, LABEL_LINE, LABEL_HALO] = [14, 17, 5];

/** @type {(a: ScreenArea, b: ScreenArea) => boolean} */
export const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Frame} frame
 * @param {number} density
 * @param {{ board: string, ground: string }} inks
 */
export function drawLabels(context, { labels, raster }, density, inks) {
  context.save();
  const font = `600 ${LABEL_LETTER * density}px system-ui, sans-serif`;
  Object.assign(context, { font, textAlign: 'center', textBaseline: 'middle', fillStyle: inks.board });
  Object.assign(context, { strokeStyle: inks.ground, lineWidth: LABEL_HALO * density, lineJoin: 'round' });
  context.setLineDash([]);
  /** @type {ScreenArea[]} */
  const taken = [];
  for (const { lines, ...place } of labels) {
    const [[x, y], pitch] = [slanted([place.x, place.y], raster), LABEL_LINE * density];
    const [width, height] = [Math.max(...lines.map((line) => context.measureText(line).width)), lines.length * pitch];
    const boxes = [0, -1, 1].map((step) => ({ x: x - width / 2, y: y + (step - 0.5) * height, width, height }));
    const box = boxes.find((box) => !taken.some((other) => overlap(box, other)));
    if (!box) continue;
    taken.push(box);
    lines.forEach((line, i) => {
      context.strokeText(line, x, box.y + (i + 0.5) * pitch);
      context.fillText(line, x, box.y + (i + 0.5) * pitch);
    });
  }
  context.restore();
}
