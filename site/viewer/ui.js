// Builds what a viewer shows. All of it lies in a shadow root, so no style gets in or out.

import { make, setText } from '../../web/dom.js';
import { icon } from '../../web/icons.js';
import { abbreviated } from '../../web/numbers.js';

/** @import { Status } from "../../web/wire.js" */
/** @typedef {"play" | "step" | "reset" | "zoomIn" | "zoomOut"} Action What one of a viewer's buttons does. */

const STYLE = new CSSStyleSheet();
STYLE.replaceSync(`
  :host { all: initial; display: block; height: 320px; max-width: 100%; margin-block: 1em; }
  :host([hidden]), [hidden] { display: none !important; }
  * { box-sizing: border-box; margin: 0; }
  .box {
    all: initial; box-sizing: border-box; display: flex; flex-direction: column; height: 100%; overflow: hidden;
    container-type: inline-size; color-scheme: light; border: 1px solid light-dark(#dcdfda, #28303c);
    border-radius: 10px; background: light-dark(#fcfcfa, #10141b); color: light-dark(#1b2426, #e6ebf0);
    font: 13px/1.3 system-ui, sans-serif; --accent: light-dark(#0f5e59, #6ee7b7);
  }
  .box.dark { color-scheme: dark; }
  .stage { position: relative; flex: 1; }
  canvas { position: absolute; width: 100%; height: 100%; image-rendering: pixelated; }
  canvas { touch-action: pan-y pinch-zoom; cursor: grab; }
  .error {
    position: absolute; inset: 0 0 auto; padding: 12px; overflow-wrap: anywhere;
    background: light-dark(#fcfcfa, #10141b); color: light-dark(#a3261c, #ffb0a6);
  }
  .error:empty { padding: 0; }
  .bar { display: flex; flex-wrap: wrap; align-items: center; background: light-dark(#f2f3f0, #0a0d12); }
  button, a {
    display: inline-flex; align-items: center; justify-content: center; gap: 5px; min-width: 40px; height: 40px;
    padding: 0 8px; border: 0; border-radius: 8px; background: none; color: inherit; font: inherit; cursor: pointer;
    outline-offset: -2px; white-space: nowrap; touch-action: manipulation;
  }
  @media (hover: hover) { button:hover { background: light-dark(#1b242610, #e6ebf014); } }
  .play { min-width: 76px; color: var(--accent); font-weight: 600; }
  a { margin-left: auto; color: var(--accent); }
  svg { width: 18px; fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linejoin: round; }
  .counts {
    position: absolute; bottom: 4px; left: 4px; padding: 1px 6px; border-radius: 6px; pointer-events: none;
    background: light-dark(#fcfcfad9, #10141bd9); font-size: 12px; font-variant-numeric: tabular-nums;
  }
  .counts:empty { display: none; }
  @container (max-width: 520px) { .zoom span { display: none; } }
  @container (max-width: 400px) { button span { display: none; } .play { min-width: 40px; } }
`);

/** The visible elements of one viewer: its canvas, its counts, its buttons and its error message. */
export class ViewerUi {
  canvas = make('canvas', { role: 'img', ariaLabel: 'A pattern in the Game of Life' });
  #error = make('p', { className: 'error', role: 'status' });
  #counts = make('p', { className: 'counts' });
  #link = make('a', { className: 'open', target: '_blank', rel: 'noopener' }, 'Open in gol');
  #bar;
  #box;
  #play;

  /**
   * @param {ShadowRoot} root
   * @param {(action: Action) => void} act
   */
  constructor(root, act) {
    /** @type {(action: Action, className: string, label: string) => HTMLButtonElement} */
    const button = (action, className, label) =>
      labelled(make('button', { className, onclick: () => act(action) }), action === 'play' ? 'start' : action, label);
    this.#play = button('play', 'play', 'Play');
    this.#bar = make(
      'div',
      { className: 'bar' },
      this.#play,
      button('step', 'step', 'Step'),
      button('reset', 'reset', 'Reset'),
      button('zoomIn', 'zoom', 'Zoom in'),
      button('zoomOut', 'zoom', 'Zoom out'),
      this.#link,
    );
    const stage = make('div', { className: 'stage' }, this.canvas, this.#counts, this.#error);
    this.#box = make('div', { className: 'box' }, stage, this.#bar);
    root.adoptedStyleSheets = [STYLE];
    root.append(this.#box);
  }

  /** @type {(controls: string[], isDark: boolean) => void} Shows only these controls, in light or in dark colours. */
  arrange(controls, isDark) {
    const parts = /** @type {HTMLElement[]} */ ([...this.#bar.children]);
    for (const part of [...parts, this.#counts]) part.hidden = !controls.includes(part.className);
    this.#bar.hidden = parts.every((part) => part.hidden);
    this.#box.classList.toggle('dark', isDark);
  }

  /** @param {Status} status */
  show({ name, generation, population, running }) {
    const label = running ? 'Pause' : 'Play';
    if (this.#play.title !== label) labelled(this.#play, running ? 'stop' : 'start', label);
    if (name) this.canvas.ariaLabel = `${name}, in the Game of Life`;
    setText(this.#counts, `Generation ${abbreviated(generation)} · Population ${abbreviated(population)}`);
  }

  /**
   * Points "Open in gol" at an address. Without one, as for a board that is too large, the link is hidden.
   * @param {string | undefined} address
   */
  linkTo(address) {
    this.#link.style.visibility = address ? '' : 'hidden';
    if (address) this.#link.href = address;
  }

  /** @param {string} error */
  showError(error) {
    setText(this.#error, error);
  }
}

/** @type {(button: HTMLButtonElement, picture: string, label: string) => HTMLButtonElement} */
function labelled(button, picture, label) {
  button.replaceChildren(icon(picture), make('span', {}, label));
  return Object.assign(button, { title: label, ariaLabel: label });
}
