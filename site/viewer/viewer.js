// <gol-viewer>: a pattern that plays on anybody's page. `cargo site` joins this and its imports into gol-viewer.js.

import { Board } from '../../web/board.js';
import { decode } from '../../web/messages.js';
import { capitalised } from '../../web/numbers.js';
import { controlsOf, lookOf, patternOf, speedOf } from './attributes.js';
import { SITE, openPort } from './connection.js';
import { Face } from './face.js';

/** @import { Envelope } from "../../web/messages.js" */
/** @import { Command, Frame, Request } from "../../web/wire.js" */
/** @import { Action } from "./face.js" */

const LOADING_MS = 30_000;
/** In CSS pixels. A small pattern needs room to move in, and a growing one must not shrink to nothing. */
const FITTED_CELL = { largest: 14, smallest: 2.5 };
/** A finger must move this far sideways, in CSS pixels, before it drags the board and not the page. */
const SWIPE_SLACK = 12;
const PREFERS_DARK = matchMedia('(prefers-color-scheme: dark)');
const PREFERS_STILL = matchMedia('(prefers-reduced-motion: reduce)');

/** @type {Promise<unknown>} An element is made at its opening tag, before its text is there. */
const isParsed = new Promise((resolve) =>
  document.readyState === 'loading' ? document.addEventListener('DOMContentLoaded', resolve) : resolve(true),
);

class Viewer extends HTMLElement {
  static observedAttributes = ['src', 'autoplay', 'speed', 'theme', 'controls'];

  #face = new Face(this.attachShadow({ mode: 'open' }), (action) => this.#act(action));
  /** @type {Board | undefined} */
  #board;
  /** @type {MessagePort | undefined} There is none until the viewer is first seen. */
  #port;
  #connection = new AbortController();
  #isOnScreen = false;
  #hasPattern = false;
  /** What the reader wants. The player also rests while nobody can see it. */
  #plays = false;
  /** The reader has zoomed or dragged. */
  #hasOwnView = false;
  #hasEnded = false;
  /** @type {number | undefined} That of the board in the link. */
  #linkedRevision;
  /** @type {{ fragment: string, generation: string }[]} The links to the start, and to the last halt that had one. */
  #links = [];
  #generation = '';
  #timer = 0;

  constructor() {
    super();
    this.#listenForDrags();
    new MutationObserver(() => this.#restart()).observe(this, { childList: true, characterData: true, subtree: true });
  }

  connectedCallback() {
    const { signal } = (this.#connection = new AbortController());
    const watcher = new IntersectionObserver((entries) => {
      this.#isOnScreen = entries[entries.length - 1].isIntersecting;
      this.#suitSight();
    });
    isParsed.then(() => signal.aborted || watcher.observe(this));
    signal.addEventListener('abort', () => watcher.disconnect());
    document.addEventListener('visibilitychange', () => this.#suitSight(), { signal });
    PREFERS_DARK.addEventListener('change', () => this.#applyAttributes(), { signal });
    this.#applyAttributes();
  }

  disconnectedCallback() {
    this.#connection.abort();
    this.#isOnScreen = false;
    this.#restart();
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === 'src' || name === 'autoplay') this.#restart();
    else this.#applyAttributes();
  }

  get #isSeen() {
    return this.#isOnScreen && !document.hidden;
  }

  /** @param {(Request & { requestId?: number }) | ArrayBuffer} request */
  #send(request) {
    this.#port?.postMessage(request instanceof ArrayBuffer ? request : JSON.stringify(request));
  }

  /** @param {Command[]} commands */
  #obey(...commands) {
    if (this.#hasPattern) for (const command of commands) this.#send({ type: 'command', command });
  }

  #suitSight() {
    if (this.#isSeen && !this.#port) this.#load();
    else this.#obey(this.#isSeen && this.#plays ? 'start' : 'stop');
  }

  #restart() {
    clearTimeout(this.#timer);
    this.#port?.postMessage(null);
    this.#port?.close();
    [this.#port, this.#hasPattern, this.#linkedRevision, this.#links] = [undefined, false, undefined, []];
    this.#suitSight();
  }

  #applyAttributes() {
    try {
      const look = lookOf(this, PREFERS_DARK.matches);
      this.#face.arrange(controlsOf(this), look.dark);
      this.#send({ type: 'look', ...look, reducedMotion: PREFERS_STILL.matches });
      this.#send(speedOf(this));
      if (this.#hasPattern) this.#face.complain('');
    } catch (error) {
      this.#face.complain(/** @type {Error} */ (error).message);
    }
  }

  async #load() {
    const port = (this.#port = openPort());
    this.#hasOwnView = false;
    this.#plays = this.hasAttribute('autoplay') && !PREFERS_STILL.matches;
    this.#face.complain('');
    try {
      const pattern = await patternOf(this);
      if (port !== this.#port) return;
      this.#timer = window.setTimeout(() => this.#face.complain(`gol could not be loaded from ${SITE}`), LOADING_MS);
      port.onmessage = ({ data }) => {
        clearTimeout(this.#timer);
        if (typeof data === 'string') this.#fail(data);
        else this.#hear(...decode(data));
      };
      const name = this.getAttribute('src')?.replace(/[?#].*/, '') ?? '';
      this.#send({ type: 'upload', name, purpose: 'open', requestId: 1 });
      this.#send(pattern);
    } catch (error) {
      if (port === this.#port) this.#face.complain(/** @type {Error} */ (error).message);
    }
  }

  /** @type {(reply: Envelope, payload: Uint8Array) => void} */
  #hear(reply, payload) {
    if (reply.type === 'done') return reply.error === null ? this.#begin() : this.#fail(capitalised(reply.error));
    if (reply.type === 'frame') return this.#receiveFrame(reply, payload);
    if (reply.type === 'notice' && reply.isError) return this.#fail(capitalised(reply.text));
    if (reply.type === 'link') this.#links = [this.#links[0] ?? reply, reply];
    this.#showLink();
  }

  /** A running board, or one too large for a link, is reached from an earlier link by running on. */
  #showLink() {
    const now = this.#generation || this.#links[0]?.generation;
    const [link] = this.#links.filter(({ generation }) => BigInt(generation) <= BigInt(now)).reverse();
    const onward = link?.generation === now ? '' : `generation=${now}&`;
    this.#face.linkTo(link && new URL(`#${onward}${link.fragment}`, SITE).href);
  }

  /** @param {string} reason */
  #fail(reason) {
    this.#plays = false;
    this.#face.complain(reason);
  }

  #begin() {
    [this.#hasPattern, this.#generation] = [true, ''];
    this.#board ??= new Board(this.#face.canvas, () => this.#sendViewport());
    this.#send({ type: 'fitLimit', cell: FITTED_CELL.largest });
    this.#sendViewport();
    this.#applyAttributes();
    this.#send({ type: 'share' });
    this.#suitSight();
    this.#send({ type: 'frame' });
  }

  #sendViewport() {
    if (this.#hasPattern && this.#board) this.#send({ type: 'viewport', ...this.#board.viewport });
  }

  /** @type {(frame: Frame, payload: Uint8Array) => void} */
  #receiveFrame(frame, payload) {
    const [{ status }, port] = [frame, this.#port];
    const canShrink = frame.raster.shrink === 0 && frame.raster.scale > FITTED_CELL.smallest * devicePixelRatio;
    const isOutgrown = status.populationInView !== status.population && canShrink && !this.#hasOwnView;
    if (isOutgrown || status.isOutOfView) this.#obey('fit');
    // A link cannot wait for the player once it is clicked, so it is renewed at each halt.
    if (!status.running && status.revision !== this.#linkedRevision) {
      this.#linkedRevision = status.revision;
      this.#send({ type: 'share' });
    }
    this.#hasEnded = !status.running && status.fate !== null && status.fate.kind !== 'repeats';
    if (this.#hasEnded) this.#plays = false;
    requestAnimationFrame(() => {
      if (port !== this.#port) return;
      this.#send({ type: 'frame' });
      this.#board?.draw(frame, payload);
      this.#face.show(status);
      this.#generation = status.generation;
      this.#showLink();
    });
  }

  /** @param {Action} action */
  #act(action) {
    if (action === 'zoomIn' || action === 'zoomOut') {
      this.#hasOwnView = true;
      return this.#obey(action);
    }
    this.#plays = action === 'play' && !this.#plays;
    if (action === 'reset' || (this.#plays && this.#hasEnded)) {
      this.#hasOwnView = false;
      this.#obey('reset', 'fit');
    }
    this.#obey(this.#plays ? 'start' : 'stop');
    if (action === 'step') this.#obey('step');
  }

  /** The wheel and an upright swipe stay the page's, to scroll with. */
  #listenForDrags() {
    const { canvas } = this.#face;
    let [x, y, isDragging] = [0, 0, false];
    canvas.addEventListener('pointerdown', (event) => {
      [x, y, isDragging] = [event.clientX, event.clientY, false];
      if (event.button === 0) canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener('pointermove', ({ pointerId, pointerType, clientX, clientY }) => {
      if (!canvas.hasPointerCapture(pointerId)) return;
      // A swipe that scrolls the page begins as a drag, and no thumb moves straight up.
      isDragging ||= pointerType === 'mouse' || Math.abs(clientX - x) > Math.max(SWIPE_SLACK, Math.abs(clientY - y));
      if (!isDragging) return;
      this.#hasOwnView = true;
      this.#send({ type: 'pan', dx: (clientX - x) * devicePixelRatio, dy: (clientY - y) * devicePixelRatio });
      [x, y] = [clientX, clientY];
    });
  }
}

// A page that holds several snippets loads this script once for each.
if (!customElements.get('gol-viewer')) customElements.define('gol-viewer', Viewer);
