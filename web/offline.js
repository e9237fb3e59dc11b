// Has the browser keep the static site for use without a network, and says when there is a newer release.

import { notify } from './notices.js';

let hasAsked = false;

/**
 * Registers the service worker. Call this function only once the page and the player have loaded, so that a new release
 * cannot arrive between their files.
 */
export async function keepOffline() {
  if (hasAsked) return;
  hasAsked = true;
  try {
    const { serviceWorker } = navigator;
    let isKept = serviceWorker.controller !== null;
    serviceWorker.addEventListener('controllerchange', () => {
      if (isKept) notify('A new release is ready. Reload the page to use it.');
      isKept = true;
    });
    await (await serviceWorker.register('service-worker.js')).update();
  } catch {
    // There is no network, or no service worker, as on plain HTTP. The game plays all the same.
  }
}
