// Opening and closing the panels.

import { all, byId, focusBoard, make } from './dom.js';
import { icon } from './icons.js';
import { dismissErrors } from './notices.js';

/** @import { Part } from "./main.js" */
/** @import { Command } from "./wire.js" */

/** @type {Partial<Record<Command, string>>} */
const PANEL_IDS = { showPatterns: 'gallery', showGoTo: 'go-to', showSettings: 'settings', showHelp: 'help' };

/** @type {Part} Obeys the commands that open a panel. */
export const PANELS = {
  takeOver(command) {
    if (PANEL_IDS[command]) showDialog(PANEL_IDS[command]);
    return command in PANEL_IDS;
  },
};

/** @returns {HTMLDialogElement | null} */
export const openDialog = () => document.querySelector('dialog[open]');

/** An open dialog hides the rest of the page from assistive technology, so the notices move into it. */
function placeNotices() {
  const [notices, home] = [byId('notices'), openDialog() ?? byId('banners')];
  if (notices.parentElement !== home) home.append(notices);
}

export function closeDialog() {
  openDialog()?.close();
  placeNotices();
}

/** @param {string} id It gets a `show` event. */
export function showDialog(id) {
  closeDialog();
  dismissErrors();
  byId(id, HTMLDialogElement).showModal();
  placeNotices();
  byId(id).dispatchEvent(new Event('show'));
}

/**
 * Closes the dialog that is open now once its request has been carried out. After an error it stays, to be corrected.
 * @param {Promise<unknown>} outcome
 */
export async function closeAfter(outcome) {
  const dialog = openDialog();
  if (!(await outcome) || openDialog() !== dialog) return;
  closeDialog();
  focusBoard();
}

export function prepareDialogs() {
  for (const dialog of all('dialog')) {
    const close = make(
      'button',
      { className: 'icon close', title: 'Close', onclick: closeDialog },
      icon('close'),
      make('span', {}, 'Close'),
    );
    dialog.querySelector('h2')?.after(close);
    dialog.addEventListener('close', placeNotices);
    // Only a click that also began on the backdrop closes: a text selection may end there.
    let beganOutside = false;
    dialog.addEventListener('pointerdown', (event) => (beganOutside = event.target === dialog));
    dialog.addEventListener('click', (event) => beganOutside && event.target === dialog && closeDialog());
  }
  for (const button of all('[data-opens]'))
    button.addEventListener('click', () => showDialog(button.dataset.opens ?? ''));
}
