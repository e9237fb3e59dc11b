// Connects the page to a player, which is in the server or in a worker. All requests and replies pass through here.

import { decode } from './messages.js';
import { keepOffline } from './offline.js';

/** @import { ReplyWithId } from "./messages.js" */
/** @import { Catalogue } from "./wire.js" */

/**
 * @typedef {(data: object | ArrayBuffer) => void} Transmit A function that sends a request or a file to one player.
 *
 * @typedef {object} Listener The functions by which `connect` tells the page about its player.
 * @property {(catalogue: Catalogue, transmit: Transmit) => void} onConnect A new player has announced itself.
 * @property {(reply: ReplyWithId, payload: Uint8Array<ArrayBuffer>) => void} onMessage Any later reply has come.
 * @property {(reason: string) => void} onClose The player is lost, or could not be reached. The reason may be empty.
 *
 * @typedef {{ onBytes: (message: ArrayBuffer) => void, onEnd: (reason: string) => void }} ConnectionEvents
 * @typedef {(events: ConnectionEvents) => (data: string | ArrayBuffer) => void} OpenConnection
 *   A function that opens a connection to a new player, and returns the function that writes to that connection.
 */

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;

/** Whether the page is the static site, whose player is in a worker. */
export const IS_STATIC = document.querySelector('meta[name="gol-player"][content="worker"]') !== null;

/** Probes the server. Firefox holds back a WebSocket for up to a minute after others have failed, but never a fetch. */
const isServerThere = () =>
  fetch('./', { method: 'HEAD', cache: 'no-store' }).then(
    ({ ok }) => ok,
    () => false,
  );

/** @type {OpenConnection} */
function openSocket({ onBytes, onEnd }) {
  const socket = new WebSocket(new URL('ws', document.baseURI).href.replace(/^http/, 'ws'));
  socket.binaryType = 'arraybuffer';
  socket.addEventListener('message', ({ data }) => onBytes(data));
  socket.addEventListener('close', ({ reason }) => onEnd(reason));
  return (data) => socket.readyState === WebSocket.OPEN && socket.send(data);
}

/** @type {OpenConnection} */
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
 */
export function connect(listener) {
  const open = IS_STATIC ? openWorker : openSocket;
  let delay = FIRST_RETRY_MS;
  function tryNow() {
    const write = open({
      onBytes(message) {
        delay = FIRST_RETRY_MS;
        const [reply, payload] = decode(message);
        if (reply.type !== 'catalogue') return listener.onMessage(reply, payload);
        listener.onConnect(reply, (data) => write(data instanceof ArrayBuffer ? data : JSON.stringify(data)));
      },
      onEnd(reason) {
        listener.onClose(reason);
        tryLater();
      },
    });
  }
  function tryLater() {
    setTimeout(async () => (IS_STATIC || (await isServerThere()) ? tryNow() : tryLater()), delay);
    delay = Math.min(2 * delay, LONGEST_RETRY_MS);
  }
  tryNow();
}

/**
 * Returns the end of a sentence that refuses something of more than this many bytes.
 * @param {number} largestMessage
 */
export const tooLargeToSend = (largestMessage) =>
  `too large for the page, which takes up to ${largestMessage / 2 ** 20} MB. Open it with: gol serve FILE`;
