// Records the strokes that no save holds yet. A page that is reloaded just after a stroke hands it over, to be made
// again.

import { unslanted } from './hexagons.js';

/** @import { Frame, Request } from "./wire.js" */
/** @typedef {Extract<Request, { type: "stroke" }>} Stroke */

/** A log of the user's actions since the last save, of which only the strokes can be made again. */
export class UnsavedStrokes {
  /** @type {(Stroke | null)[]} The user's actions since the last save. Null is an action other than a stroke. */
  #actions = [];
  /** The number of actions up to the last save. */
  #savedCount = 0;
  /** @type {Stroke | undefined} The stroke that is under way. */
  #stroke;

  /** The number of actions so far, all of which a save that is asked for now will hold. */
  get count() {
    return this.#savedCount + this.#actions.length;
  }

  /** The strokes straight after the last save. After any other action, a stroke may be meant for another board. */
  get repeatable() {
    const end = this.#actions.indexOf(null);
    return /** @type {Stroke[]} */ (end < 0 ? this.#actions : this.#actions.slice(0, end));
  }

  /**
   * Forgets the first `count` actions of the visit, which a save now holds.
   * @param {number} count
   */
  noteSaved(count) {
    this.#savedCount += this.#actions.splice(0, count - this.#savedCount).length;
  }

  /**
   * @param {Request} request
   * @param {Frame} frame The frame that the user sees.
   */
  record(request, { raster, corner, status, held }) {
    if (request.type !== 'pointer') return void this.#actions.push(null);
    if (request.phase === 'down') {
      const draws = !held && ['draw', 'erase'].includes(status.tool) && raster.shrink === 0;
      this.#stroke = draws ? { type: 'stroke', cells: [], pen: status.tool === 'draw' ? status.pen : 0 } : undefined;
    }
    /** @type {(first: string, pixels: number) => string} */
    const cellAt = (first, pixels) => String(BigInt(first) + BigInt(Math.floor(pixels / raster.scale)));
    const [x, y] = unslanted([request.x, request.y], raster);
    this.#stroke?.cells.push([cellAt(corner[0], x - raster.x), cellAt(corner[1], y - raster.y)]);
    if (request.phase === 'up') this.#actions.push(this.#stroke ?? null);
    if (request.phase === 'up' || request.phase === 'cancel') this.#stroke = undefined;
  }
}
