// Opens and closes the panels, which are modal dialogs.

import { all, byId, focusBoard, make } from './dom.js';
import { icon } from './icons.js';
import { dismissErrors } from './notices.js';

/** @import { Part } from "./main.js" */
/** @import { Command } from "./wire.js" */

/** @type {Partial<Record<Command, string>>} */
const PANEL_IDS = {
  showPatterns: 'gallery',
  showDiscover: 'discover',
  showGoTo: 'go-to',
  showGoToCell: 'go-to-cell',
  showSettings: 'settings',
  showHelp: 'help',
};

/** @type {Part} The part of the page that carries out the commands which open a panel. */
export const PANELS = {
  handleCommand(command) {
    if (PANEL_IDS[command]) showDialog(PANEL_IDS[command]);
    return command in PANEL_IDS;
  },
};

/** @returns {HTMLDialogElement | null} */
export const openDialog = () => document.querySelector('dialog[open]');

/** Moves the notices into the open dialog, if any, since it hides the rest of the page from assistive technology. */
function placeNotices() {
  const [notices, home] = [byId('notices'), openDialog() ?? byId('banners')];
  if (notices.parentElement !== home) home.append(notices);
}

export function closeDialog() {
  openDialog()?.close();
  placeNotices();
}

/**
 * Opens the dialog with this id in place of any other, and sends it a `show` event.
 * @param {string} id
 */
export function showDialog(id) {
  closeDialog();
  dismissErrors();
  byId(id, HTMLDialogElement).showModal();
  placeNotices();
  byId(id).dispatchEvent(new Event('show'));
}

/**
 * Closes the dialog that is open now, once its request has been carried out. After an error the dialog stays open, so
 * that the user can correct it.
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
    // A click on the backdrop closes the dialog only if it also began there: a text selection may end there.
    let beganOutside = false;
    dialog.addEventListener('pointerdown', (event) => (beganOutside = event.target === dialog));
    dialog.addEventListener('click', (event) => beganOutside && event.target === dialog && closeDialog());
  }
  for (const button of all('[data-opens]'))
    button.addEventListener('click', () => showDialog(button.dataset.opens ?? ''));
}
