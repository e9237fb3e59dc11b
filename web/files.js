// Takes patterns in and out: by the clipboard, as dropped or chosen files, and as typed text.

import { isBackup } from './backup-file.js';
import { copy } from './clipboard.js';
import { closeAfter, openDialog, showDialog } from './dialogs.js';
import { byId, onClick, onSubmit, takesText } from './dom.js';
import { notify } from './notices.js';
import { tooLargeToSend } from './transport.js';

/** @import { MyBoards } from "./my-boards.js" */
/** @import { Ask } from "./requests.js" */
/** @import { Catalogue, Command, UploadPurpose } from "./wire.js" */

/**
 * Returns the files that the user meant to paste or drop. A spreadsheet adds a picture of the cells to their text,
 * whereas a file manager adds the names of the files.
 * @param {DataTransfer} data
 */
function filesIn(data) {
  const [files, text] = [[...data.files], data.getData('text/plain').trim()];
  const isPictureOfText = (/** @type {File} */ { type, name }) =>
    type.startsWith('image/') && text !== '' && !text.includes(name) && !/^\w+:\/\/[^#\s]+$/.test(text);
  return files.filter((file) => !isPictureOfText(file));
}

/** The part of the page that handles copying, pasting, dropping and opening files. */
export class Files {
  #ask;
  #myBoards;
  /** The most bytes that the player takes at once. More would cost the connection, and with it the undo history. */
  #largestMessage = Infinity;
  #hasCopied = false;

  /**
   * @param {Ask} ask
   * @param {(command: Command) => void} runCommand
   * @param {MyBoards} myBoards
   */
  constructor(ask, runCommand, myBoards) {
    this.#ask = ask;
    this.#myBoards = myBoards;
    document.addEventListener('paste', (event) => this.#receive(event, event.clipboardData));
    document.addEventListener('drop', (event) => this.#receive(event, event.dataTransfer));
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
        runCommand(command);
      });
    }
    onClick('paste', () => this.#pasteFromSystem());

    const chooser = byId('file', HTMLInputElement);
    for (const id of ['choose-file', 'restore']) onClick(id, () => chooser.click());
    chooser.addEventListener('change', async () => {
      if (chooser.files?.[0]) await closeAfter(this.#sendFiles([...chooser.files], 'open'));
      chooser.value = '';
    });
    onSubmit('text-form', () => closeAfter(this.#sendText(byId('pattern-text', HTMLTextAreaElement).value)));
  }

  /** @param {Catalogue} catalogue */
  onConnect({ largestMessage }) {
    [this.#largestMessage, this.#hasCopied] = [largestMessage, false];
  }

  /** @param {Command} command */
  handleCommand(command) {
    if (command !== 'copy' && command !== 'cut') return false;
    const text = this.#ask({ type: 'command', command }, 'copied').then((copied) => {
      this.#hasCopied ||= Boolean(copied);
      return copied && new TextDecoder().decode(copied.payload);
    });
    copy(text, 'pattern').then((isCopied) => isCopied && notify(command === 'cut' ? 'Cut.' : 'Copied.'));
    return true;
  }

  /** Pastes the system's clipboard. If the browser refuses, pastes what was copied here, or else asks for the text. */
  async #pasteFromSystem() {
    const text = await navigator.clipboard?.readText?.().catch(() => '');
    if (text) this.#sendText(text);
    else if (this.#hasCopied) this.#ask({ type: 'command', command: 'paste' });
    else showDialog('text');
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  #receive(event, data) {
    const [files, text] = [data ? filesIn(data) : [], data?.getData('text/plain')];
    if (takesText(event.target) && files.length === 0) return;
    event.preventDefault();
    if (files.length > 0) closeAfter(this.#sendFiles(files, event.type === 'paste' ? 'paste' : 'open'));
    else if (text) closeAfter(this.#sendText(text));
  }

  /**
   * @param {string} name
   * @param {Blob} message
   */
  #fits(name, { size }) {
    if (size <= this.#largestMessage) return true;
    notify(`${name} is ${tooLargeToSend(this.#largestMessage)}`, true);
    return false;
  }

  /** @param {File} file */
  async #bytesOf(file) {
    if (this.#fits(`the file ${file.name}`, file))
      return file.arrayBuffer().catch(() => notify(`cannot read ${file.name}`, true));
  }

  /**
   * Sends one pattern to the board, and several patterns or a backup to My boards. Rule files that come with a pattern
   * are only there for the pattern to find. Says whether an open dialog has served its purpose.
   * @param {File[]} files
   * @param {UploadPurpose} purpose
   */
  async #sendFiles(files, purpose) {
    const patterns = files.filter(({ name }) => !/\.(rule|table|tree|colors)$/i.test(name));
    const main = patterns[0] ?? files.find(({ name }) => !/-shared\.rule$|\.colors$/.test(name)) ?? files[0];
    for (const rule of files.filter((file) => file !== main && !patterns.includes(file))) {
      const bytes = await this.#bytesOf(rule);
      if (!bytes || !(await this.#ask({ type: 'ruleFile', name: rule.name, text: new TextDecoder().decode(bytes) })))
        return false;
    }
    const isForList = patterns.length > 0 && openDialog() === byId('my-boards');
    if (patterns.length > 1 || isForList || (await isBackup(main))) {
      await this.#myBoards.addFiles(patterns);
      return false;
    }
    const bytes = await this.#bytesOf(main);
    return bytes && this.#ask({ type: 'upload', name: main.name, purpose }, 'done', bytes);
  }

  /** @param {string} text */
  async #sendText(text) {
    const request = /** @type {const} */ ({ type: 'paste', text });
    return this.#fits('the text', new Blob([JSON.stringify(request)])) && this.#ask(request);
  }
}
