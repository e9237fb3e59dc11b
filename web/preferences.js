// Keeps the choices that outlast a visit, and follows the system's settings for colour and motion.

import { readItem, writeItem } from './storage.js';

/** @import { Send } from "./requests.js" */
/** @import { Catalogue, Reply, Status, Theme } from "./wire.js" */

export const SCHEMES = /** @type {const} */ (['system', 'light', 'dark']);

/**
 * @typedef {object} Choices The stored preferences. What the user has not chosen is left out.
 * @property {Theme} [theme]
 * @property {(typeof SCHEMES)[number]} [scheme]
 * @property {number | null} [speed]
 * @property {number} [density]
 * @property {boolean} [autoStop]
 * @property {string} [engineChoice]
 */

const KEY = 'gol.preferences';
const VERSION = 1;

/** @returns {Choices} */
function stored() {
  try {
    const record = JSON.parse(readItem('localStorage', KEY) ?? '{}');
    return record.version === VERSION ? record : {};
  } catch {
    return {};
  }
}

/** The part of the page that stores the user's choices, and applies them to each new player. */
export class Preferences {
  #send;
  #choices = stored();
  #prefersDark = matchMedia('(prefers-color-scheme: dark)');
  #prefersStill = matchMedia('(prefers-reduced-motion: reduce)');
  /** @type {Status | undefined} */
  #last;
  /** @type {string[]} */
  #engines = [];

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    document.documentElement.dataset.scheme = this.scheme;
    for (const query of [this.#prefersDark, this.#prefersStill])
      query.addEventListener('change', () => this.#applyLook());
  }

  get scheme() {
    return SCHEMES.find((scheme) => scheme === this.#choices.scheme) ?? 'system';
  }

  /**
   * Sends the stored choices to a new player.
   * @param {Catalogue} catalogue
   */
  onConnect({ themes, engines, launch }) {
    this.#engines = engines.map(({ id }) => id);
    const { theme, speed, density, autoStop } = this.#choices;
    if (!themes.some(({ id }) => id === theme)) delete this.#choices.theme;
    this.#applyLook();
    if (speed === null || typeof speed === 'number') this.#send({ type: 'speed', rate: speed });
    if (typeof autoStop === 'boolean') this.#send({ type: 'autoStop', on: autoStop });
    // The command line may have set a density of its own.
    if (typeof density === 'number' && launch === null) this.#send({ type: 'density', percent: density });
    this.#last = undefined;
  }

  /** @param {Pick<Choices, "theme" | "scheme">} look */
  setLook(look) {
    this.#keep(look);
    this.#applyLook();
  }

  /**
   * Starts a pattern whose script asks for that, unless the user asks for reduced motion.
   * @param {Reply} reply
   */
  onReply(reply) {
    if (reply.type !== 'scripted' || !reply.startsItself || this.#prefersStill.matches) return;
    this.#send({ type: 'command', command: 'start' });
  }

  /**
   * Stores whichever choices have changed, whether by a key or by a control.
   * @param {Status} status
   */
  onStatus(status) {
    if (!this.#last) this.#applyEngine(status);
    for (const field of /** @type {const} */ (['theme', 'speed', 'density', 'autoStop', 'engineChoice'])) {
      if (field === 'speed' && status.isSpeedScripted) continue;
      if (this.#last && this.#last[field] !== status[field]) this.#keep({ [field]: status[field] });
    }
    this.#last = status;
  }

  /** @param {Choices} change */
  #keep(change) {
    Object.assign(this.#choices, change);
    writeItem('localStorage', KEY, JSON.stringify({ ...stored(), ...change, version: VERSION }));
  }

  /**
   * Asks for the stored engine, given a new player's first status. A choice on the command line wins, and so does a
   * board that the engine does not suit.
   * @param {Status} status
   */
  #applyEngine({ engineChoice, unfitEngines }) {
    const id = this.#engines.find((id) => id === this.#choices.engineChoice && !unfitEngines.includes(id));
    if (id && id !== 'auto' && engineChoice === 'auto') this.#send({ type: 'engine', id });
  }

  #applyLook() {
    document.documentElement.dataset.scheme = this.scheme;
    const dark = this.scheme === 'system' ? this.#prefersDark.matches : this.scheme === 'dark';
    this.#send({
      type: 'look',
      theme: this.#choices.theme ?? 'plain',
      dark,
      reducedMotion: this.#prefersStill.matches,
    });
  }
}
