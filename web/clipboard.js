// Copies text to the clipboard, or shows the text in a dialog where the browser will not allow that.

import { showDialog } from './dialogs.js';
import { byId, setText } from './dom.js';

/**
 * Copies text. Call this function within the user's gesture: Safari allows no later write, but will wait for the text.
 * @param {Promise<string | undefined>} text Resolves to undefined if the text could not be had.
 * @param {"link" | "pattern" | "code"} what
 * @returns {Promise<boolean>} Whether the text is on the clipboard.
 */
export async function copy(text, what) {
  const blob = text.then((text) => (text ? new Blob([text], { type: 'text/plain' }) : Promise.reject()));
  // A browser without a clipboard never awaits the blob, which would leave a rejection unhandled.
  blob.catch(() => {});
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
    return true;
  } catch {
    const held = await text;
    if (held) showToCopy(`Copy the ${what}`, `The browser would not copy the ${what}, so it is here for you.`, held);
    return false;
  }
}

/**
 * Opens a dialog with the text selected, for the user to copy.
 * @type {(title: string, note: string, text: string, hasButton?: boolean) => void}
 */
export function showToCopy(title, note, text, hasButton = false) {
  const field = byId('to-copy-text', HTMLTextAreaElement);
  setText(byId('to-copy-title'), title);
  setText(byId('to-copy-note'), note);
  field.value = text;
  byId('copy-snippet').hidden = !hasButton;
  showDialog('to-copy');
  field.select();
  field.scrollTop = 0;
}
