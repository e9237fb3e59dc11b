// Defines <gol-viewer>, a pattern that plays on anybody's page. `cargo site` joins this file and its imports into
// gol-viewer.js.

import { BoardCanvas } from '../../web/board.js';
import { decode } from '../../web/messages.js';
import { capitalised } from '../../web/numbers.js';
import { autoplayOf, controlsOf, entryOf, lookOf, patternOf, speedOf } from './attributes.js';
import { SITE, openPort } from './connection.js';
import { ViewerUi } from './ui.js';

/** @import { ReplyWithId } from "../../web/messages.js" */
/** @import { Command, Frame, Request } from "../../web/wire.js" */
/** @import { Action } from "./ui.js" */

const LOADING_MS = 30_000;
/**
 * The limits of a fitted cell's side, in CSS pixels. A small pattern needs room to move in, and a growing one must not
 * shrink to nothing.
 */
const FITTED_CELL = { largest: 14, smallest: 2.5 };
/** A finger must move this far sideways, in CSS pixels, before it drags the board and not the page. */
const SWIPE_DISTANCE = 12;
const PREFERS_DARK = matchMedia('(prefers-color-scheme: dark)');
const PREFERS_STILL = matchMedia('(prefers-reduced-motion: reduce)');

/**
 * Resolves once the page is parsed. An element is made at its opening tag, before its text is there.
 * @type {Promise<unknown>}
 */
const isParsed = new Promise((resolve) =>
  document.readyState === 'loading' ? document.addEventListener('DOMContentLoaded', resolve) : resolve(true),
);

class Viewer extends HTMLElement {
  static observedAttributes = ['src', 'autoplay', 'speed', 'theme', 'controls'];

  #ui = new ViewerUi(this.attachShadow({ mode: 'open' }), (action) => this.#act(action));
  /** @type {BoardCanvas | undefined} */
  #board;
  /** @type {MessagePort | undefined} The way to the player, which is started when the viewer is first seen. */
  #port;
  #connection = new AbortController();
  #isOnScreen = false;
  #hasPattern = false;
  /** Whether the reader wants the pattern to play. The player also rests while nobody can see the viewer. */
  #plays = false;
  /** Whether the reader has zoomed or dragged. */
  #hasOwnView = false;
  /** @type {{ aimsView: boolean, stopsAt: string | null } | undefined} What the pattern's script asks for. */
  #script;
  /** Whether a speed attribute has taken the place of the speed that the pattern came with. */
  #hasOwnSpeed = false;
  /** The id of the request whose `done` reply says whether the pattern has opened. */
  #openingId = 1;
  #hasEnded = false;
  /** @type {number | undefined} The revision of the board that a link was last asked for. */
  #linkedRevision;
  /**
   * The links to the start, and to the last halt that had a link.
   * @type {{ fragment: string, generation: string }[]}
   */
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
      this.#followVisibility();
    });
    isParsed.then(() => signal.aborted || watcher.observe(this));
    signal.addEventListener('abort', () => watcher.disconnect());
    document.addEventListener('visibilitychange', () => this.#followVisibility(), { signal });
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
  #runCommands(...commands) {
    if (this.#hasPattern) for (const command of commands) this.#send({ type: 'command', command });
  }

  /** Loads the pattern when the viewer is first seen, and from then on runs it only while it is seen. */
  #followVisibility() {
    if (this.#isSeen && !this.#port) this.#load();
    else this.#runCommands(this.#isSeen && this.#plays ? 'start' : 'stop');
  }

  #restart() {
    clearTimeout(this.#timer);
    this.#port?.postMessage(null);
    this.#port?.close();
    [this.#port, this.#hasPattern, this.#linkedRevision, this.#links] = [undefined, false, undefined, []];
    this.#followVisibility();
  }

  #applyAttributes() {
    try {
      const look = lookOf(this, PREFERS_DARK.matches);
      this.#ui.arrange(controlsOf(this), look.dark);
      this.#send({ type: 'look', ...look, reducedMotion: PREFERS_STILL.matches });
      this.#hasOwnSpeed ||= this.hasAttribute('speed');
      if (this.#hasOwnSpeed) this.#send(speedOf(this));
      if (this.#hasPattern) this.#ui.showError('');
    } catch (error) {
      this.#ui.showError(/** @type {Error} */ (error).message);
    }
  }

  async #load() {
    const port = (this.#port = openPort());
    [this.#hasOwnView, this.#hasOwnSpeed, this.#script, this.#openingId] = [false, false, undefined, 1];
    this.#plays = autoplayOf(this) === true && !PREFERS_STILL.matches;
    this.#ui.showError('');
    try {
      const pattern = await patternOf(this);
      if (port !== this.#port) return;
      this.#timer = window.setTimeout(() => this.#ui.showError(`gol could not be loaded from ${SITE}`), LOADING_MS);
      port.onmessage = ({ data }) => {
        clearTimeout(this.#timer);
        if (typeof data === 'string') this.#fail(data);
        else this.#onReply(...decode(data));
      };
      const name = this.getAttribute('src')?.replace(/[?#].*/, '') ?? '';
      this.#send({ type: 'upload', name, purpose: 'open', requestId: 1 });
      this.#send(pattern);
    } catch (error) {
      if (port === this.#port) this.#ui.showError(/** @type {Error} */ (error).message);
    }
  }

  /** @type {(reply: ReplyWithId, payload: Uint8Array) => void} */
  #onReply(reply, payload) {
    if (reply.type === 'choice') this.#send({ type: 'choose', wanted: entryOf(this), requestId: ++this.#openingId });
    if (reply.type === 'scripted') {
      this.#script = reply;
      this.#plays ||= reply.startsItself && autoplayOf(this) === undefined && !PREFERS_STILL.matches;
    }
    if (reply.type === 'done' && reply.requestId !== this.#openingId) return;
    if (reply.type === 'done') return reply.error === null ? this.#begin() : this.#fail(capitalised(reply.error));
    if (reply.type === 'frame') return this.#receiveFrame(reply, payload);
    if (reply.type === 'notice' && reply.isError) return this.#fail(capitalised(reply.text));
    if (reply.type === 'link') this.#links = [this.#links[0] ?? reply, reply];
    this.#showLink();
  }

  /**
   * Updates "Open in gol". A running board, or one too large for a link, is reached from an earlier link by running on.
   */
  #showLink() {
    const now = this.#generation || this.#links[0]?.generation;
    const [link] = this.#links.filter(({ generation }) => BigInt(generation) <= BigInt(now)).reverse();
    const onward = link?.generation === now ? '' : `generation=${now}&`;
    this.#ui.linkTo(link && new URL(`#${onward}${link.fragment}`, SITE).href);
  }

  /** @param {string} reason */
  #fail(reason) {
    this.#plays = false;
    this.#ui.showError(reason);
  }

  #begin() {
    [this.#hasPattern, this.#generation] = [true, ''];
    this.#board ??= new BoardCanvas(this.#ui.canvas, () => this.#sendViewport());
    this.#send({ type: 'fitLimit', cell: FITTED_CELL.largest });
    this.#sendViewport();
    this.#applyAttributes();
    this.#send({ type: 'share' });
    this.#followVisibility();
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
    if ((isOutgrown || status.isOutOfView) && !this.#script?.aimsView) this.#runCommands('fit');
    // A link cannot wait for the player once it is clicked, so the link is renewed at each halt.
    if (!status.running && status.revision !== this.#linkedRevision) {
      this.#linkedRevision = status.revision;
      this.#send({ type: 'share' });
    }
    this.#hasEnded = !status.running && status.fate !== null && status.fate.kind !== 'repeats';
    const hasArrived = status.generation === this.#script?.stopsAt && status.generation !== this.#generation;
    if (this.#hasEnded || (hasArrived && !status.running)) this.#plays = false;
    requestAnimationFrame(() => {
      if (port !== this.#port) return;
      this.#send({ type: 'frame' });
      this.#board?.draw(frame, payload);
      this.#ui.show(status);
      this.#generation = status.generation;
      this.#showLink();
    });
  }

  /** @param {Action} action */
  #act(action) {
    if (action === 'zoomIn' || action === 'zoomOut') {
      this.#hasOwnView = true;
      return this.#runCommands(action);
    }
    this.#plays = action === 'play' && !this.#plays;
    if (action === 'reset' || (this.#plays && this.#hasEnded)) {
      this.#hasOwnView = false;
      this.#runCommands('reset');
      if (!this.#script?.aimsView) this.#runCommands('fit');
    }
    this.#runCommands(this.#plays ? 'start' : 'stop');
    if (action === 'step') this.#runCommands('step');
  }

  /** Lets a drag move the view. The wheel and an upright swipe are left to scroll the page. */
  #listenForDrags() {
    const { canvas } = this.#ui;
    let [x, y, isDragging] = [0, 0, false];
    canvas.addEventListener('pointerdown', (event) => {
      [x, y, isDragging] = [event.clientX, event.clientY, false];
      if (event.button === 0) canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener('pointermove', ({ pointerId, pointerType, clientX, clientY }) => {
      if (!canvas.hasPointerCapture(pointerId)) return;
      // A swipe that scrolls the page begins as a drag, and no thumb moves straight up.
      isDragging ||= pointerType === 'mouse' || Math.abs(clientX - x) > Math.max(SWIPE_DISTANCE, Math.abs(clientY - y));
      if (!isDragging) return;
      this.#hasOwnView = true;
      this.#send({ type: 'pan', dx: (clientX - x) * devicePixelRatio, dy: (clientY - y) * devicePixelRatio });
      [x, y] = [clientX, clientY];
    });
  }
}

// A page that holds several snippets loads this script once for each.
if (!customElements.get('gol-viewer')) customElements.define('gol-viewer', Viewer);
