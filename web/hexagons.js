// Draws the cells of a hexagonal rule. The player gives every place as if the cells were square. Sliding each row half
// a cell to the left of the one above, and packing the rows closer, makes them hexagons.

/** @import { Raster } from "./wire.js" */

/** The distance from one row of hexagons to the next, in cells. */
const ROW_PITCH = Math.sqrt(3) / 2;
/** The corners of a hexagon, clockwise from its top, in halves of a cell across and thirds of a row down. */
// prettier-ignore
const HEXAGON_CORNERS = [[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]];

/** An SVG path round a hexagon and its six neighbours, in a square of 3x3 cells. */
export const NEIGHBOURS_OUTLINE = (() => {
  // prettier-ignore
  const half = [[0, -4], [1, -5], [2, -4], [2, -2], [3, -1], [3, 1], [2, 2], [2, 4], [1, 5]];
  const points = [...half, ...half.map(([x, y]) => [-x, -y])];
  return `M${points.map(([x, y]) => `${1.5 + x / 2} ${1.5 + (y * ROW_PITCH) / 3}`).join('L')}z`;
})();

/**
 * Returns the place on the screen of a place in a frame.
 * @type {(place: [number, number], raster: Raster) => [number, number]}
 */
export function slanted([x, y], { slantedAbout }) {
  const down = slantedAbout ? y - slantedAbout[1] : 0;
  return [x - down / 2, y + down * (ROW_PITCH - 1)];
}

/**
 * Returns a place in a frame that is in the cell under a place on the screen.
 * @type {(place: [number, number], raster: Raster) => [number, number]}
 */
export function unslanted(place, raster) {
  const { x: left, y: top, scale, slantedAbout } = raster;
  if (!slantedAbout) return place;
  const row = Math.floor((slantedAbout[1] + (place[1] - slantedAbout[1]) / ROW_PITCH - top) / scale - 0.5);
  /** @type {(row: number) => [number, number]} */
  const nearestIn = (row) => {
    const y = top + (row + 0.5) * scale;
    const column = Math.floor((place[0] - slanted([left, y], raster)[0]) / scale);
    return [left + (column + 0.5) * scale, y];
  };
  const distance = (/** @type {[number, number]} */ middle) =>
    Math.hypot(...slanted(middle, raster).map((at, axis) => at - place[axis]));
  const [upper, lower] = [nearestIn(row), nearestIn(row + 1)];
  return distance(upper) <= distance(lower) ? upper : lower;
}

/**
 * Makes a context take the places of a frame, and draw them where they belong on the screen.
 * @type {(context: CanvasRenderingContext2D, raster: Raster) => void}
 */
export function slant(context, { slantedAbout }) {
  if (!slantedAbout) return;
  context.setTransform(1, 0, -0.5, ROW_PITCH, slantedAbout[1] / 2, slantedAbout[1] * (1 - ROW_PITCH));
}

/** @type {(path: Path2D, x: number, y: number, scale: number) => void} */
function addHexagon(path, x, y, scale) {
  HEXAGON_CORNERS.forEach(([across, down], i) =>
    path[i === 0 ? 'moveTo' : 'lineTo'](x + (across * scale) / 2, y + (down * scale * ROW_PITCH) / 3),
  );
}

/**
 * Returns a pattern of the lines between hexagons, one of which has its middle at a place on the screen.
 * @param {CanvasRenderingContext2D} context
 * @param {[number, number]} middle
 * @param {number} scale
 * @param {{ line: string, density: number }} look
 */
function gridPattern(context, [x, y], scale, { line, density }) {
  // The tile holds two rows. Its height must be whole, so it is stretched a little as it is laid.
  const [canvas, exact] = [document.createElement('canvas'), 2 * ROW_PITCH * scale];
  Object.assign(canvas, { width: scale, height: Math.round(exact) });
  const [tile, path] = [/** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d')), new Path2D()];
  for (const column of [-1, 0, 1, 2]) {
    for (const row of [0, 1, 2]) addHexagon(path, (column - row / 2) * scale, row * ROW_PITCH * scale, scale);
  }
  Object.assign(tile, { strokeStyle: line, lineWidth: Math.max(1, Math.floor(density)) });
  tile.scale(1, canvas.height / exact);
  tile.stroke(path);
  const pattern = /** @type {CanvasPattern} */ (context.createPattern(canvas, 'repeat'));
  pattern.setTransform(new DOMMatrix([1, 0, 0, exact / canvas.height, x, y]));
  return pattern;
}

/**
 * Fills the screen with the hexagons of a raster, and the lines between them.
 * @param {CanvasRenderingContext2D} context
 * @param {Raster} raster
 * @param {Uint8Array} shades
 * @param {{ colourOf: (shade: number) => string, line: string, density: number }} look
 */
export function drawHexagons(context, raster, shades, look) {
  const [{ columns, rows, scale }, { width, height }] = [raster, context.canvas];
  const first = slanted([raster.x + scale / 2, raster.y + scale / 2], raster);
  context.fillStyle = look.colourOf(0);
  context.fillRect(0, 0, width, height);
  for (let row = 0; row < rows; row++) {
    /** @type {Map<number, Path2D>} A path for each shade. Paths of a single row are far quicker to fill. */
    const paths = new Map();
    for (let column = 0; column < columns; column++) {
      const [shade, x] = [shades[row * columns + column], first[0] + (column - row / 2) * scale];
      if (shade === 0 || x < -scale || x > width + scale) continue;
      const path = paths.get(shade) ?? new Path2D();
      paths.set(shade, path);
      addHexagon(path, x, first[1] + row * ROW_PITCH * scale, scale);
    }
    for (const [shade, path] of paths) {
      context.fillStyle = look.colourOf(shade);
      context.fill(path);
    }
  }
  context.fillStyle = gridPattern(context, first, scale, look);
  context.fillRect(0, 0, width, height);
}
