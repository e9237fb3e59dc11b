// Handles the keyboard, and lists the keys in Help. Both go by the player's table of commands.

import { openDialog } from './dialogs.js';
import { all, byId, make, takesText } from './dom.js';

/** @import { Catalogue, Command, CommandInfo } from "./wire.js" */

/** @type {Record<string, string>} */
const ARROWS = { ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' };

/**
 * Returns a key of the table as Help shows it.
 * @param {string} key
 */
const spelled = (key) =>
  key
    .replace(/Arrow\w+/, (arrow) => ARROWS[arrow])
    .replace(/^[A-Z]$/, 'Shift+$&')
    .replace(/^Ctrl\+./, (chord) => `Ctrl+${chord.slice(-1).toUpperCase()}`);

/**
 * Returns the pressed key as the table spells it.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  const key = event.key === ' ' ? 'Space' : event.key;
  // Many layouts need Alt or AltGr to type a bracket.
  if (event.altKey) return /\w/.test(key) ? '' : key;
  if (event.ctrlKey || event.metaKey) {
    return event.shiftKey && key.toLowerCase() === 'z' ? 'Ctrl+y' : `Ctrl+${event.shiftKey ? key : key.toLowerCase()}`;
  }
  return event.shiftKey && key.length > 1 ? `Shift+${key}` : key;
}

/**
 * Says whether the focused control has its own use for a key.
 * @param {EventTarget | null} target
 * @param {string} key
 */
function keepsKey(target, key) {
  if (target instanceof HTMLButtonElement) return key === 'Enter' || key === 'Space';
  return takesText(target) || (target instanceof HTMLInputElement && key.includes('Arrow'));
}

/** The part of the page that turns keys into commands. */
export class Keys {
  /** @type {CommandInfo[]} */
  #table = [];

  /** @param {(command: Command) => void} runCommand */
  constructor(runCommand) {
    document.addEventListener('keydown', (event) => {
      const key = nameOf(event);
      const entry = this.#table.find(({ keys }) => keys.includes(key));
      if (!entry || openDialog() || keepsKey(event.target, key)) return;
      event.preventDefault();
      if (!(event.repeat && entry.command === 'startOrStop')) runCommand(entry.command);
    });
  }

  /** @param {Catalogue} catalogue */
  onConnect({ commands }) {
    this.#table = commands.filter(({ keys }) => keys.length > 0);
    const groups = new Set(this.#table.map(({ group }) => group));
    byId('keys').replaceChildren(...[...groups].map((group) => this.#helpFor(group)));
    for (const { command, label, keys } of this.#table) {
      for (const button of all(`[data-command="${command}"]`)) button.title = `${label} (${spelled(keys[0])})`;
    }
  }

  /** @param {string} group */
  #helpFor(group) {
    const rows = this.#table
      .filter((entry) => entry.group === group)
      .flatMap(({ label, keys }) => [
        make('dt', {}, label),
        make('dd', {}, ...keys.map((key) => make('kbd', {}, spelled(key)))),
      ]);
    return make('section', {}, make('h3', {}, group), make('dl', {}, ...rows));
  }
}
