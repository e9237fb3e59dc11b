// The strokes that no save holds yet. A page that is reloaded just after one hands it over, to be made again.

/** @import { Frame, Request } from "./wire.js" */
/** @typedef {Extract<Request, { type: "stroke" }>} Stroke */

export class UnsavedStrokes {
  /** @type {(Stroke | null)[]} The user's deeds since the last save. Null stands for one that is no stroke. */
  #deeds = [];
  /** How many deeds came before those. */
  #savedCount = 0;
  /** @type {Stroke | undefined} The one under way. */
  #stroke;

  /** The number of deeds so far, all of which a save that is asked for now will hold. */
  get count() {
    return this.#savedCount + this.#deeds.length;
  }

  /** Those that follow straight on the last save. After any other deed, a stroke may be meant for another board. */
  get repeatable() {
    const end = this.#deeds.indexOf(null);
    return /** @type {Stroke[]} */ (end < 0 ? this.#deeds : this.#deeds.slice(0, end));
  }

  /** @param {number} count That of the deeds which a save now holds. */
  noteSaved(count) {
    this.#savedCount += this.#deeds.splice(0, count - this.#savedCount).length;
  }

  /**
   * @param {Request} request
   * @param {Frame} frame The one that the user sees.
   */
  note(request, { raster, corner, status, held }) {
    if (request.type !== 'pointer') return void this.#deeds.push(null);
    if (request.phase === 'down') {
      const draws = !held && ['draw', 'erase'].includes(status.tool) && raster.shrink === 0;
      this.#stroke = draws ? { type: 'stroke', cells: [], pen: status.tool === 'draw' ? status.pen : 0 } : undefined;
    }
    /** @type {(first: string, pixels: number) => string} */
    const cellAt = (first, pixels) => String(BigInt(first) + BigInt(Math.floor(pixels / raster.scale)));
    this.#stroke?.cells.push([cellAt(corner[0], request.x - raster.x), cellAt(corner[1], request.y - raster.y)]);
    if (request.phase === 'up') this.#deeds.push(this.#stroke ?? null);
    if (request.phase === 'up' || request.phase === 'cancel') this.#stroke = undefined;
  }
}
