// The one way in and out of the player.

/** @import { Reply, Request } from "./wire.js" */

/**
 * @typedef {(request: Request) => void} Send
 *
 * @typedef {object} Transport Drops what is sent while there is no player.
 * @property {Send} send
 * @property {(bytes: ArrayBuffer) => void} sendFile
 *
 * @typedef {object} Listener Every new player announces itself with a `catalogue` reply.
 * @property {(reply: Reply, payload: Uint8Array<ArrayBuffer>) => void} onMessage
 * @property {(reason: string) => void} onClose
 */

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;

/**
 * @param {ArrayBuffer} message
 * @returns {[Reply, Uint8Array<ArrayBuffer>]}
 */
function decode(message) {
  const length = new DataView(message).getUint32(0, true);
  return [
    JSON.parse(new TextDecoder().decode(new Uint8Array(message, 4, length))),
    new Uint8Array(message, 4 + length),
  ];
}

/**
 * Connects to the server beside the page, and again whenever the connection is lost.
 * @param {Listener} listener
 * @returns {Transport}
 */
export function connect(listener) {
  const address = new URL('ws', document.baseURI).href.replace(/^http/, 'ws');
  let delay = FIRST_RETRY_MS;
  let socket = open();

  function open() {
    const opened = new WebSocket(address);
    opened.binaryType = 'arraybuffer';
    opened.addEventListener('message', (event) => {
      delay = FIRST_RETRY_MS;
      listener.onMessage(...decode(event.data));
    });
    opened.addEventListener('close', (event) => {
      listener.onClose(event.reason);
      setTimeout(() => (socket = open()), delay);
      delay = Math.min(2 * delay, LONGEST_RETRY_MS);
    });
    return opened;
  }

  /** @param {string | ArrayBuffer} data */
  function transmit(data) {
    if (socket.readyState === WebSocket.OPEN) socket.send(data);
  }

  return { send: (request) => transmit(JSON.stringify(request)), sendFile: transmit };
}
