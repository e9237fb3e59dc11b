// Connects the viewers on somebody else's page to their players.
//
// A page may neither start a worker nor fetch WebAssembly from another origin, unless that host sends headers which
// ordinary ones do not. So one hidden frame from the site starts the worker, and each viewer talks to it by a port.

import { make } from '../../web/dom.js';

const script = document.currentScript ?? document.querySelector('script[src*="gol-viewer"]');

/** The folder that this script came from. */
export const SITE = new URL('./', /** @type {HTMLScriptElement} */ (script).src);

/** @type {Promise<HTMLIFrameElement> | undefined} */
let loadedFrame;

/** @returns {Promise<HTMLIFrameElement>} */
function loadFrame() {
  return new Promise((resolve) => {
    const frame = make('iframe', { src: new URL('viewer-frame.html', SITE).href, onload: () => resolve(frame) });
    frame.style.setProperty('display', 'none', 'important');
    // Outside the body, the frame outlasts a page that swaps its contents.
    document.documentElement.append(frame);
  });
}

/** Returns the port of a new player. What is sent to the port waits until the player has started. */
export function openPort() {
  const { port1, port2 } = new MessageChannel();
  (loadedFrame ??= loadFrame()).then((frame) => frame.contentWindow?.postMessage(null, SITE.origin, [port2]));
  return port1;
}
