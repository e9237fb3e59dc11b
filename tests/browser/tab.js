// Lets tests use the page by the words on it, in a browser that Playwright cannot drive.

import { expect } from '@playwright/test';

/** @typedef {{ x: number, y: number }} Point */

/**
 * The operations that firefox.js and webkit.js each provide for their browser.
 * @typedef {object} Driver
 * @property {(url: string) => Promise<unknown>} open
 * @property {() => Promise<unknown>} reload
 * @property {(width: number, height: number) => Promise<unknown>} resize
 * @property {(script: Function, ...args: unknown[]) => Promise<any>} evaluate
 * @property {(text: string) => Promise<unknown>} type
 * @property {(from: Point, to: Point) => Promise<unknown>} drag
 * @property {(key: string) => Promise<unknown>} pressWithControl
 * @property {() => Promise<unknown>} pressEscape
 * @property {() => Promise<string[]>} errors
 * @property {() => Promise<unknown>} close
 */

/** Runs in the page, and looks inside a viewer too. Returns the middle of a button that can be pressed. */
function findButton(name) {
  const scope = document.querySelector('dialog[open]') ?? document.querySelector('gol-viewer')?.shadowRoot ?? document;
  const isNamed = (button) => (button.ariaLabel ?? button.textContent.trim()) === name;
  const button = [...scope.querySelectorAll('button:enabled')].find((it) => it.checkVisibility() && isNamed(it));
  if (!button || document.getAnimations().some(({ effect }) => effect.target.contains(button))) return null;
  button.scrollIntoView({ block: 'nearest' });
  const { x, y, width, height } = button.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function findText(selector) {
  return (document.querySelector('gol-viewer')?.shadowRoot ?? document).querySelector(selector)?.textContent;
}

/** One tab that shows the page in Firefox or WebKit. */
export class Tab {
  /**
   * @param {Driver} driver
   * @param {string} downloads
   */
  constructor(driver, downloads) {
    Object.assign(this, { driver, downloads });
  }

  async click(...names) {
    for (const name of names) {
      let middle;
      await expect.poll(async () => (middle = await this.driver.evaluate(findButton, name)), name).not.toBeNull();
      await this.driver.drag(middle, middle);
    }
  }

  expectText(selector) {
    return expect.poll(() => this.driver.evaluate(findText, selector).catch(() => null), selector);
  }

  async expectCounts(generation, population) {
    await this.expectText('#generation').toBe(generation);
    await this.expectText('#population').toBe(population);
  }

  boardBox() {
    return this.driver.evaluate(() => document.querySelector('#board').getBoundingClientRect().toJSON());
  }

  /** Draws a row of cells through the middle of the board, which has cells of 32 pixels. */
  async drawRow(cells) {
    const { x, y, width, height } = await this.boardBox();
    const middle = { x: x + width / 2, y: y + height / 2 };
    await this.driver.drag(middle, { ...middle, x: middle.x + 32 * (cells - 1) });
  }

  /**
   * Presses a key with Ctrl in a text box, and returns what the box then holds. That way the page needs no permission
   * to use the clipboard.
   */
  async #inTextBox(text, key) {
    await this.driver.evaluate((value) => {
      const box = Object.assign(document.createElement('textarea'), { id: 'test-box', value });
      box.style.position = 'fixed';
      document.body.append(box);
      box.focus();
      box.select();
    }, text);
    await this.driver.pressWithControl(key);
    const read = () => this.driver.evaluate(() => document.querySelector('#test-box').value);
    await expect.poll(read, 'the clipboard').not.toBe('');
    return read().finally(() => this.driver.evaluate(() => document.querySelector('#test-box').remove()));
  }

  async paste(text) {
    await this.#inTextBox(text, 'c');
    await this.driver.pressWithControl('v');
  }

  async clipboardAfter(notice) {
    await this.expectText('#notices').toContain(notice);
    return this.#inTextBox('', 'v');
  }

  async reloadOnceSaved() {
    await this.expectText('#saved').toContain('This board is saved');
    await this.driver.reload();
  }
}
