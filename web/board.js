// Paints frames on the canvas, and keeps the canvas as sharp as the screen.

import { drawHexagons, slant, slanted } from './hexagons.js';
import { drawLabels, overlap } from './labels.js';
import { drawPorts } from './ports.js';

/** @import { ScreenArea, Frame, ScreenOutline, Raster, Viewport } from "./wire.js" */

const PALETTE_BYTES = 256 * 3;
/** The indexes in a frame's palette of the colours that the page uses by name. */
export const SHADE = { dead: 0, born: 32, dying: 33, stamp: 34, firstAlive: 64, alive: 255 };
/** The smallest cell that gets grid lines, in CSS pixels. */
const SMALLEST_GRID_CELL = 6;
/** The smallest cell that is easy to see, in CSS pixels. Smaller cells are enlarged into specks. */
const SMALLEST_VISIBLE_CELL = 1.5;
/** The side of an enlarged cell, in CSS pixels. */
const SPECK_SIDE = 3;
/** With more live pixels than this, the picture can be seen as it is, and no cell is enlarged. */
const MOST_SPECKS = 400;
const LABEL_HEIGHT = 12;

/**
 * Returns the CSS colour of a shade, from the palette at the start of a frame's payload.
 * @param {Uint8Array} payload
 * @param {number} shade
 */
export const colourOf = (payload, shade, opacity = 1) =>
  `rgb(${payload.subarray(3 * shade, 3 * shade + 3).join(' ')} / ${opacity})`;

/** @param {Uint8Array} payload */
export const hasDarkGround = (payload) => payload[0] + payload[1] + payload[2] < 3 * 128;

/**
 * Returns the colour of the grid lines: a little off the colour of dead cells, which a rule may choose.
 * @param {Uint8Array} payload
 */
function gridColourOf(payload) {
  const offsets = hasDarkGround(payload) ? [10, 12, 15] : [-16, -14, -16];
  return `rgb(${offsets.map((offset, part) => payload[part] + offset).join(' ')})`;
}

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));

/** The canvas that shows the board. It draws each frame, and reports changes of its size. */
export class BoardCanvas {
  #context;
  /** A canvas off the screen that holds the raster before it is scaled up. */
  #unscaled = contextOf(document.createElement('canvas'));
  #image = new ImageData(1, 1);
  /** @type {[Frame, Uint8Array] | undefined} The last frame and its payload, to draw again after a resize. */
  #shown;
  /** @type {Viewport} */
  viewport;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onResize
   */
  constructor(canvas, onResize) {
    this.#context = contextOf(canvas);
    this.viewport = this.#measure();
    const observer = new ResizeObserver(([entry]) => {
      this.viewport = this.#measure(entry.devicePixelContentBoxSize?.[0]);
      if (this.#shown) this.draw(...this.#shown);
      onResize();
    });
    // A move to another screen changes the density without changing the size. Observing afresh reports at once.
    const watch = () => {
      observer.disconnect();
      observer.observe(canvas);
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watch, { once: true });
    };
    watch();
  }

  /**
   * Gives the canvas one pixel for each pixel of the screen, and returns its viewport. `exact` says how the browser
   * rounded, but is wrong when a density is emulated.
   * @param {ResizeObserverSize} [exact]
   */
  #measure(exact) {
    const { canvas } = this.#context;
    const box = canvas.getBoundingClientRect();
    /** @type {(length: number, snapped?: number) => number} */
    const pixels = (length, snapped = 0) =>
      Math.max(1, Math.abs(length * devicePixelRatio - snapped) <= 1 ? snapped : Math.round(length * devicePixelRatio));
    canvas.width = pixels(box.width, exact?.inlineSize);
    canvas.height = pixels(box.height, exact?.blockSize);
    return { width: canvas.width, height: canvas.height, density: devicePixelRatio };
  }

  /**
   * @param {Frame} frame
   * @param {Uint8Array} payload
   */
  draw(frame, payload) {
    this.#shown = [frame, payload];
    const isDark = hasDarkGround(payload);
    const { raster } = frame;
    const hasLines = raster.shrink === 0 && raster.scale >= SMALLEST_GRID_CELL * this.viewport.density;
    if (hasLines && raster.slantedAbout) {
      const colours = (/** @type {number} */ shade) => colourOf(payload, shade);
      const look = { colourOf: colours, line: gridColourOf(payload), density: this.viewport.density };
      drawHexagons(this.#context, raster, payload.subarray(PALETTE_BYTES), look);
      slant(this.#context, raster);
    } else {
      slant(this.#context, raster);
      this.#paintCells(raster, payload);
      this.#enlargeSpecks(raster, payload, frame.status.states.length > 0);
      if (hasLines) this.#drawGrid(raster, frame.board ?? { x: 0, y: 0, ...this.viewport }, gridColourOf(payload));
    }
    const mark = colourOf(payload, SHADE.stamp);
    const inks = { held: mark, board: isDark ? '#f2c572' : '#8a4b00', ground: colourOf(payload, SHADE.dead) };
    drawPorts(this.#context, frame.ports, this.viewport, inks);
    if (frame.board) {
      // Over dead cells, these shades come out as the colour of the page.
      this.#dimOutside(frame.board, raster, isDark ? 'rgb(8 11 15 / 0.75)' : 'rgb(239 240 237 / 0.75)');
      this.#outline(frame.board, isDark ? '#364152' : '#c2c8c2', 1);
    }
    if (frame.outlines) this.#labelObjects(frame.outlines, raster, inks.board, inks.ground);
    if (frame.selection) {
      const { x, y, width, height } = frame.selection;
      this.#context.fillStyle = colourOf(payload, SHADE.stamp, 0.16);
      this.#context.fillRect(x, y, width, height);
      this.#outline(frame.selection, mark, 2);
    }
    if (frame.stamp) this.#outline(frame.stamp, mark, 1, [5, 4]);
    if (frame.cursor) this.#outline(frame.cursor, colourOf(payload, SHADE.dying), 3);
    this.#context.resetTransform();
    drawLabels(this.#context, frame, this.viewport.density, inks);
  }

  /**
   * @param {Raster} raster
   * @param {Uint8Array} payload
   */
  #paintCells({ columns, rows, x, y, scale, slantedAbout }, payload) {
    if (this.#image.width !== columns || this.#image.height !== rows) {
      this.#image = new ImageData(columns, rows);
      Object.assign(this.#unscaled.canvas, { width: columns, height: rows });
    }
    const opaque = new Uint8Array(256 * 4).fill(255);
    for (let shade = 0; shade < 256; shade++) opaque.set(payload.subarray(3 * shade, 3 * shade + 3), 4 * shade);
    const colours = new Uint32Array(opaque.buffer);
    const pixels = new Uint32Array(this.#image.data.buffer);
    const shades = payload.subarray(PALETTE_BYTES);
    for (let i = 0; i < pixels.length; i++) pixels[i] = colours[shades[i]];
    if (scale === 1 && !slantedAbout) return this.#context.putImageData(this.#image, x, y);
    this.#unscaled.putImageData(this.#image, 0, 0);
    this.#context.imageSmoothingEnabled = false;
    this.#context.drawImage(this.#unscaled.canvas, x, y, columns * scale, rows * scale);
  }

  /**
   * Enlarges the live cells if they are tiny and few. From far away they would look like an empty board.
   * @param {Raster} raster
   * @param {Uint8Array} payload
   * @param {boolean} hasStates
   */
  #enlargeSpecks({ columns, x, y, scale, shrink }, payload, hasStates) {
    const { density } = this.viewport;
    if (scale / 2 ** shrink >= SMALLEST_VISIBLE_CELL * density) return;
    const shades = payload.subarray(PALETTE_BYTES);
    const specks = [];
    for (let i = 0; i < shades.length; i++) if (shades[i] >= SHADE.firstAlive && specks.push(i) > MOST_SPECKS) return;
    const side = Math.round(SPECK_SIDE * density);
    /** @type {(origin: number, place: number) => number} */
    const corner = (origin, place) => Math.round(origin + (place + 0.5) * scale - side / 2);
    for (const i of specks) {
      this.#context.fillStyle = colourOf(payload, hasStates ? shades[i] : SHADE.alive);
      this.#context.fillRect(corner(x, i % columns), corner(y, Math.floor(i / columns)), side, side);
    }
  }

  /**
   * @param {Raster} raster
   * @param {ScreenArea} area
   * @param {string} colour
   */
  #drawGrid({ x, y, scale }, area, colour) {
    const thickness = Math.max(1, Math.floor(this.viewport.density));
    this.#context.fillStyle = colour;
    const [left, top, right, bottom] = sidesOf(area);
    /** @type {(origin: number, from: number) => number} */
    const first = (origin, from) => origin + Math.max(0, Math.ceil((from - origin) / scale)) * scale;
    for (let at = first(x, left); at < right; at += scale) this.#context.fillRect(at, top, thickness, bottom - top);
    for (let at = first(y, top); at < bottom; at += scale) this.#context.fillRect(left, at, right - left, thickness);
  }

  /**
   * @param {ScreenArea} area
   * @param {Raster} raster
   * @param {string} colour
   */
  #dimOutside(area, { x, y, columns, rows, scale }, colour) {
    const [left, top, right, bottom] = sidesOf(area);
    this.#context.fillStyle = colour;
    this.#context.beginPath();
    this.#context.rect(x - scale, y - scale, (columns + 2) * scale, (rows + 2) * scale);
    this.#context.rect(left, top, right - left, bottom - top);
    this.#context.fill('evenodd');
  }

  /**
   * Boxes and names each object. A name goes above its box or below it, wherever it covers no other box or name.
   * @param {ScreenOutline[]} outlines
   * @param {Raster} raster
   * @param {string} colour
   * @param {string} ground
   */
  #labelObjects(outlines, raster, colour, ground) {
    const context = this.#context;
    const [height, margin] = [LABEL_HEIGHT * this.viewport.density, 2 * this.viewport.density];
    for (const { area } of outlines) this.#outline(grown(area, margin), colour, 1);
    const boxes = outlines.map(({ area }) => uprightBox(grown(area, margin), raster));
    context.save();
    context.resetTransform();
    const font = `${height}px system-ui, sans-serif`;
    Object.assign(context, { font, textBaseline: 'top', fillStyle: colour });
    Object.assign(context, { strokeStyle: ground, lineWidth: 2 * margin, lineJoin: 'round' });
    const taken = [...boxes];
    outlines.forEach(({ label }, i) => {
      const [box, { width }] = [boxes[i], context.measureText(label)];
      const x = Math.max(0, Math.min(box.x + (box.width - width) / 2, this.viewport.width - width));
      const places = [box.y - height - 1.5 * margin, box.y + box.height + 1.5 * margin].filter((y) => y >= 0);
      const place = places
        .map((y) => ({ x, y, width, height }))
        .find((it) => !taken.some((other) => overlap(it, other)));
      if (!place) return;
      taken.push(grown(place, margin));
      context.strokeText(label, x, place.y);
      context.fillText(label, x, place.y);
    });
    context.restore();
  }

  /**
   * Draws a border just outside the area, so that the border hides none of the cells within.
   * @param {ScreenArea} area
   * @param {string} colour
   * @param {number} weight In CSS pixels, like the dashes.
   * @param {number[]} dashes
   */
  #outline(area, colour, weight, dashes = []) {
    const { density } = this.viewport;
    const thickness = Math.max(1, Math.round(weight * density));
    const [left, top, right, bottom] = sidesOf(area);
    Object.assign(this.#context, { strokeStyle: colour, lineWidth: thickness });
    this.#context.setLineDash(dashes.map((dash) => dash * density));
    this.#context.strokeRect(
      left - thickness / 2,
      top - thickness / 2,
      right - left + thickness,
      bottom - top + thickness,
    );
  }
}

/**
 * Returns an area's left, top, right and bottom, widened to whole pixels.
 * @param {ScreenArea} area
 */
const sidesOf = ({ x, y, width, height }) => [
  Math.floor(x),
  Math.floor(y),
  Math.ceil(x + width),
  Math.ceil(y + height),
];

/** @type {(area: ScreenArea, margin: number) => ScreenArea} */
const grown = ({ x, y, width, height }, margin) => ({
  x: x - margin,
  y: y - margin,
  width: width + 2 * margin,
  height: height + 2 * margin,
});

/**
 * Returns the box on the screen that holds an area, which may be slanted.
 * @type {(area: ScreenArea, raster: Raster) => ScreenArea}
 */
function uprightBox({ x, y, width, height }, raster) {
  const [[left, bottom], [right, top]] = [slanted([x, y + height], raster), slanted([x + width, y], raster)];
  return { x: left, y: top, width: right - left, height: bottom - top };
}
