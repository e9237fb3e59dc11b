// Runs the Download form: the format, what a picture is of, and how far the picture has come.

import { all, byId, make, onSubmit, showTask } from './dom.js';
import { Picker } from './picker.js';

/** @import { Send } from "./requests.js" */
/** @import { Catalogue, Frame, Reply, Scope } from "./wire.js" */

/** How long a download's URL lasts. Safari and Firefox read the file only once the user has agreed to save it. */
const DOWNLOAD_LIFE_MS = 10 * 60_000;

/** The part of the page that asks the player for a file, and downloads each file that the player sends. */
export class Downloads {
  #format = new Picker('format', (id) => this.#pick(id));
  #scope = byId('scope', HTMLSelectElement);
  /** @type {string[]} */
  #pictureFormats = [];
  #hasSelection = false;

  /** @param {Send} send */
  constructor(send) {
    onSubmit('download-form', () =>
      send({ type: 'export', format: this.#format.value, scope: /** @type {Scope} */ (this.#scope.value) }),
    );
  }

  /** @param {Catalogue} catalogue */
  onConnect({ formats, pictureFormats }) {
    const chosen = this.#format.value || formats[0].id;
    this.#pictureFormats = pictureFormats;
    this.#format.offer(formats);
    this.#pick(chosen);
  }

  /**
   * @param {Reply} reply
   * @param {Uint8Array<ArrayBuffer>} payload
   */
  onReply(reply, payload) {
    if (reply.type === 'file') download(reply.name, new Blob([payload], { type: reply.mediaType }));
  }

  /** @param {Frame} frame */
  onDraw({ selection, status: { picture } }) {
    if (this.#hasSelection !== (selection !== null)) {
      this.#hasSelection = selection !== null;
      byId('scope-selection', HTMLOptionElement).disabled = !selection;
      if (selection || this.#scope.value === 'selection') this.#scope.value = selection ? 'selection' : 'board';
    }
    // The open panel hides the page's own progress bar, so the panel has one too.
    for (const box of all('.picture-task')) showTask(box, picture);
  }

  /** @param {string} id */
  #pick(id) {
    this.#format.show(id);
    byId('scope-field').hidden = !this.#pictureFormats.includes(id);
  }
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
}
