// Patterns coming in and going out: the clipboard, dropped files and downloads.

import { closeDialog, openDialog, showDialog } from './dialogs.js';
import { byId, make, onSubmit, takesText } from './dom.js';
import { notify } from './notices.js';

/** @import { Send, Transport } from "./transport.js" */
/** @import { Choice } from "./wire.js" */

/**
 * @param {Transport} transport
 * @param {() => number} largestMessage In bytes.
 */
export function listenForFiles({ send, sendFile }, largestMessage) {
  /**
   * A larger message would cost the connection, and with it the undo history.
   * @param {string} name
   * @param {Blob} message
   */
  function fits(name, { size }) {
    if (size <= largestMessage()) return true;
    const most = `${largestMessage() / 2 ** 20} MB`;
    notify(`${name} is too large for the page, which takes up to ${most}. Open it with: gol serve FILE`, true);
    return false;
  }

  /** @param {File} file */
  async function openFile(file) {
    closeDialog();
    if (!fits(`the file ${file.name}`, file)) return;
    try {
      sendFile(await file.arrayBuffer());
    } catch {
      notify(`cannot read ${file.name}`, true);
    }
  }

  /** @param {string} text */
  function openText(text) {
    closeDialog();
    const request = /** @type {const} */ ({ type: 'paste', text });
    if (fits('the text', new Blob([JSON.stringify(request)]))) send(request);
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function receive(event, data) {
    const [file, text] = [data?.files[0], data?.getData('text/plain')];
    if (takesText(event.target) && !file) return;
    event.preventDefault();
    if (file) openFile(file);
    else if (text) openText(text);
  }

  document.addEventListener('paste', (event) => receive(event, event.clipboardData));
  document.addEventListener('drop', (event) => receive(event, event.dataTransfer));
  document.addEventListener('dragover', (event) => event.preventDefault());
  for (const type of ['dragover', 'dragleave', 'drop']) {
    document.addEventListener(type, () => document.body.classList.toggle('dropping', type === 'dragover'));
  }
  for (const command of /** @type {const} */ (['copy', 'cut'])) {
    document.addEventListener(command, (event) => {
      const meansText =
        takesText(event.target) || (document.activeElement !== byId('board') && getSelection()?.toString());
      if (meansText || openDialog()) return;
      event.preventDefault();
      send({ type: 'command', command });
    });
  }

  const chooser = byId('file', HTMLInputElement);
  byId('choose-file').addEventListener('click', () => chooser.click());
  chooser.addEventListener('change', async () => {
    if (chooser.files?.[0]) await openFile(chooser.files[0]);
    chooser.value = '';
  });
  onSubmit('text-form', () => openText(byId('pattern-text', HTMLTextAreaElement).value));
}

/**
 * @param {Choice[]} formats
 * @param {Send} send
 */
export function offerDownloads(formats, send) {
  const buttons = formats.map(({ id, name, summary }) =>
    make(
      'button',
      { className: 'action', onclick: () => send({ type: 'export', format: id }) },
      make('strong', {}, `Download ${name}`),
      ' ',
      make('small', {}, summary),
    ),
  );
  byId('downloads').replaceChildren(...buttons);
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  make('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {string} text */
export async function copyToClipboard(text, news = 'Copied.') {
  try {
    await navigator.clipboard.writeText(text);
    notify(news);
  } catch {
    const field = byId('pattern-text', HTMLTextAreaElement);
    field.value = text;
    showDialog('text');
    field.select();
    notify('The browser keeps its clipboard to itself. Copy the text from here.');
  }
}
