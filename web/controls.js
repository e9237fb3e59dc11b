// Runs the buttons and fields around the board.

import { closeAfter } from './dialogs.js';
import { all, byId, focusBoard, onClick, onSubmit, setText } from './dom.js';
import { notify } from './notices.js';
import { perSecond } from './numbers.js';

/** @import { Channel } from "./requests.js" */
/** @import { Command, Frame, Status } from "./wire.js" */

/** @type {(frame: Frame) => Partial<Record<Command, boolean>>} Says which of the toggle buttons are pressed. */
const pressedCommands = ({ status: { tool, keepFitting, teaching }, outlines }) => ({
  drawTool: tool === 'draw',
  eraseTool: tool === 'erase',
  selectTool: tool === 'select',
  panTool: tool === 'pan',
  keepFitting,
  teach: teaching,
  outline: outlines !== null,
});

/**
 * Says which commands would do nothing now. Their buttons are only marked, not disabled: a button must keep the focus,
 * and a click may be ahead of the last frame.
 * @type {(status: Status) => Partial<Record<Command, boolean>>}
 */
const idleCommands = (status) => ({
  start: status.running,
  stop: !status.running && !status.task,
  back: !status.canGoBack,
  undo: !status.canUndo,
  redo: !status.canRedo,
});

/** The part of the page that sends the commands of the buttons, the speed and the density, and shows their state. */
export class Controls {
  #buttons = all('[data-command]').map((button) => ({
    button,
    command: /** @type {Command} */ (button.dataset.command),
  }));
  /** The speed slider, which holds the binary logarithm of the speed. Its last stop means no limit. */
  #speed = byId('speed', HTMLInputElement);
  #density = byId('density', HTMLInputElement);
  /** @type {Status | undefined} */
  #last;

  /**
   * @param {Channel} user
   * @param {(command: Command) => void} runCommand
   */
  constructor({ send, ask }, runCommand) {
    for (const { button, command } of this.#buttons) button.addEventListener('click', () => runCommand(command));
    // These two buttons are not the commands' own buttons, and take neither their titles nor their state.
    onClick('show-all', () => runCommand('fit'));
    onClick('close-teaching', () => runCommand('teach'));
    // After a click, Space and Enter should play, not press the same button again.
    document.addEventListener('click', (event) => event.detail > 0 && isOnButton(event) && focusBoard(), {
      capture: true,
    });
    const [speed, density, target] = [this.#speed, this.#density, byId('target', HTMLInputElement)];
    speed.addEventListener('input', () =>
      send({ type: 'speed', rate: speed.value === speed.max ? null : 2 ** speed.valueAsNumber }),
    );
    speed.addEventListener('click', focusBoard);
    density.addEventListener('change', () => {
      if (this.#checkDensity()) send({ type: 'density', percent: density.valueAsNumber });
    });
    target.addEventListener('focus', () => target.select());
    onSubmit('go-to-form', () => closeAfter(ask({ type: 'goTo', generation: target.value })));
    const cell = byId('target-cell', HTMLInputElement);
    cell.addEventListener('focus', () => cell.select());
    onSubmit('go-to-cell-form', () => closeAfter(ask({ type: 'goToCell', place: cell.value })));
  }

  /**
   * Holds back the commands that fill at random while the percentage is invalid.
   * @param {Command} command
   */
  handleCommand(command) {
    return (command === 'randomize' || command === 'fill') && !this.#checkDensity();
  }

  /** Says whether the field holds a percentage, and tells the user if it does not. */
  #checkDensity() {
    const field = this.#density;
    if (field.validity.valid) return true;
    notify('the percentage to fill at random must be a number from 0 to 100', true);
    // The field cannot be corrected while it is in a closed menu.
    if (!field.offsetParent) field.value = String(this.#last?.density ?? field.defaultValue);
    return false;
  }

  /** @param {Frame} frame */
  onDraw(frame) {
    const { status, selection, held } = frame;
    const [pressed, idle] = [pressedCommands(frame), idleCommands(status)];
    for (const { button, command } of this.#buttons) {
      updateAttribute(button, 'aria-pressed', pressed[command]);
      updateAttribute(button, 'aria-disabled', idle[command]);
    }
    updateAttribute(byId('board'), 'data-tool', held ? 'stamp' : status.tool);
    const states = held ? ['held', held] : [selection ? 'selection' : 'nothing'];
    byId('selection-bar').hidden = !held && !selection && status.tool !== 'select';
    updateAttribute(byId('selection-bar'), 'data-state', states[0]);
    for (const item of all('[data-when]')) item.hidden = !states.some((state) => item.dataset.when?.includes(state));
    this.#showSpeed(status);
    if (status.density !== this.#last?.density) this.#density.value = String(status.density);
    this.#last = status;
  }

  /** @param {Status} status */
  #showSpeed({ speed, rate }) {
    const slider = this.#speed;
    if (speed !== this.#last?.speed && !slider.matches(':active')) {
      slider.value =
        speed === null ? slider.max : String(Math.min(Math.round(Math.log2(speed)), Number(slider.max) - 1));
    }
    const asked = speed === null ? 'Max' : perSecond(speed);
    updateAttribute(slider, 'aria-valuetext', asked);
    setText(byId('rate'), asked);
    setText(byId('measured'), rate === null ? '' : `Running at ${perSecond(rate)}`);
  }
}

/** @param {Event} event */
const isOnButton = ({ target }) => target instanceof Element && target.closest('button') && !target.closest('dialog');

/**
 * Sets an attribute, unless the value is undefined or the attribute has it already.
 * @param {Element} element
 * @param {string} attribute
 * @param {boolean | string | undefined} value
 */
function updateAttribute(element, attribute, value) {
  if (value !== undefined && element.getAttribute(attribute) !== String(value))
    element.setAttribute(attribute, String(value));
}
