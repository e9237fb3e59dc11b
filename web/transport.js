// The one way in and out of the player.

import { decode } from './messages.js';
import { keepOffline } from './offline.js';

/** @import { Envelope } from "./messages.js" */

/**
 * @typedef {(data: object | ArrayBuffer) => boolean} Transport Sends a request or a file, if there is a player.
 *
 * @typedef {object} Listener Every new player announces itself with a `catalogue` reply.
 * @property {(reply: Envelope, payload: Uint8Array<ArrayBuffer>) => void} onMessage
 * @property {(reason: string) => void} onClose
 *
 * @typedef {(data: string | ArrayBuffer) => void} Line Leads to one player.
 * @typedef {{ onBytes: (message: ArrayBuffer) => void, onEnd: (reason: string) => void }} LineEvents
 */

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;

/** Whether this is the static site, whose player is in a worker. */
export const IS_STATIC = document.querySelector('meta[name="gol-player"][content="worker"]') !== null;

/** Firefox holds back a WebSocket for up to a minute after others have failed, but never a fetch. */
const isServerThere = () =>
  fetch('./', { method: 'HEAD', cache: 'no-store' }).then(
    ({ ok }) => ok,
    () => false,
  );

/** @type {(events: LineEvents) => Line} */
function openSocket({ onBytes, onEnd }) {
  const socket = new WebSocket(new URL('ws', document.baseURI).href.replace(/^http/, 'ws'));
  socket.binaryType = 'arraybuffer';
  socket.addEventListener('message', ({ data }) => onBytes(data));
  socket.addEventListener('close', ({ reason }) => onEnd(reason));
  return (data) => socket.readyState === WebSocket.OPEN && socket.send(data);
}

/** @type {(events: LineEvents) => Line} */
function openWorker({ onBytes, onEnd }) {
  const worker = new Worker('worker.js', { type: 'module' });
  /** @param {string} reason */
  function end(reason) {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    onEnd(reason);
  }
  worker.onerror = (event) =>
    end(event instanceof ErrorEvent ? 'The game ended on an internal error.' : 'The game could not be loaded.');
  worker.onmessage = ({ data }) => {
    if (typeof data === 'string') return end(data);
    onBytes(data);
    keepOffline();
  };
  return (data) => worker.postMessage(data, typeof data === 'string' ? [] : [data]);
}

/**
 * Finds a player, and another whenever that one is lost: in a worker on the static site, or else in the server.
 * @param {Listener} listener
 * @returns {Transport}
 */
export function connect(listener) {
  const open = IS_STATIC ? openWorker : openSocket;
  let delay = FIRST_RETRY_MS;
  /** @type {LineEvents} */
  const events = {
    onBytes(message) {
      delay = FIRST_RETRY_MS;
      listener.onMessage(...decode(message));
    },
    onEnd(reason) {
      listener.onClose(reason);
      tryLater();
    },
  };
  function tryLater() {
    setTimeout(async () => (IS_STATIC || (await isServerThere()) ? (line = open(events)) : tryLater()), delay);
    delay = Math.min(2 * delay, LONGEST_RETRY_MS);
  }
  let line = open(events);
  return (data) => {
    line(data instanceof ArrayBuffer ? data : JSON.stringify(data));
    return true;
  };
}

/** @param {number} largestMessage In bytes. */
export const tooLargeToSend = (largestMessage) =>
  `too large for the page, which takes up to ${largestMessage / 2 ** 20} MB. Open it with: gol serve FILE`;
