// Patterns coming in and going out by the clipboard, as dropped or chosen files, and as typed text.

import { closeAfter, openDialog } from './dialogs.js';
import { byId, onSubmit, takesText } from './dom.js';
import { notify } from './notices.js';

/** @import { Ask } from "./requests.js" */

/**
 * @param {Ask} ask
 * @param {(command: "copy" | "cut") => void} obey
 * @param {() => number} largestMessage In bytes.
 */
export function listenForFiles(ask, obey, largestMessage) {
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

  /**
   * @param {File} file
   * @param {boolean} isPasted
   * @param {boolean} isSpareRule It changes nothing by itself.
   */
  async function sendFile(file, isPasted, isSpareRule = false) {
    if (!fits(`the file ${file.name}`, file)) return;
    const bytes = await file.arrayBuffer().catch(() => notify(`cannot read ${file.name}`, true));
    if (!bytes) return;
    if (isSpareRule) return ask({ type: 'ruleFile', text: new TextDecoder().decode(bytes) });
    ask({ type: 'upload', name: file.name, isPasted });
    return ask(bytes);
  }

  /**
   * Rule files that come with a pattern are only there for it to find.
   * @param {FileList} list
   * @param {boolean} isPasted
   */
  async function sendFiles([...list], isPasted) {
    const patterns = list.filter(({ name }) => !/\.rule$/i.test(name));
    const main = patterns[0] ?? list.find(({ name }) => !name.endsWith('-shared.rule')) ?? list[0];
    for (const file of list.filter((file) => file !== main && !patterns.includes(file))) {
      if (!(await sendFile(file, false, true))) return false;
    }
    const outcome = sendFile(main, isPasted);
    if (patterns.length > 1) outcome.then(() => notify(`only the first pattern, ${main.name}, is read`, true));
    return outcome;
  }

  /** @param {string} text */
  async function sendText(text) {
    const request = /** @type {const} */ ({ type: 'paste', text });
    return fits('the text', new Blob([JSON.stringify(request)])) && ask(request);
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function receive(event, data) {
    const [file, text] = [data?.files[0], data?.getData('text/plain')];
    if (takesText(event.target) && !file) return;
    event.preventDefault();
    if (data && file) closeAfter(sendFiles(data.files, event.type === 'paste'));
    else if (text) closeAfter(sendText(text));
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
      obey(command);
    });
  }

  const chooser = byId('file', HTMLInputElement);
  byId('choose-file').addEventListener('click', () => chooser.click());
  chooser.addEventListener('change', async () => {
    if (chooser.files?.[0]) await closeAfter(sendFiles(chooser.files, false));
    chooser.value = '';
  });
  onSubmit('text-form', () => closeAfter(sendText(byId('pattern-text', HTMLTextAreaElement).value)));
}
