// Drives the page as a user meets it: controls by role and label, and cells by their coordinates.

import { test as base, expect } from './fixtures.js';

/** @import { Page } from '@playwright/test' */

export const GLIDER = 'x = 3, y = 3\nbo$2bo$3o!';
export const CLIPBOARD = ['clipboard-read', 'clipboard-write'];
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 3 };

/** One tab that shows the page, with a method for each thing that the tests do in it. */
export class App {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.board = page.getByRole('application', { name: 'Board' });
    this.dialog = page.getByRole('dialog');
    this.alert = page.getByRole('alert');
    this.generation = this.field('Generation');
    this.population = this.field('Population');
    this.percent = this.field('Percent alive');
  }

  /** @param {Page} page */
  static async open(page) {
    const app = new App(page);
    await page.goto('./');
    await expect(app.generation).not.toBeEmpty();
    return app;
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** @param {string} label */
  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** @param {string} name */
  list(name) {
    return this.page.getByRole('combobox', { name });
  }

  /** @param {string[]} names */
  async click(...names) {
    // A tab at the back draws once a second, and each click waits for two frames.
    await this.page.bringToFront();
    for (const name of names) {
      if (await this.#isInMenu(name)) await this.button('Menu').click();
      await this.button(name).click();
    }
  }

  /**
   * Says whether the screen has no room for the button with this name, which is then in the menu.
   * @param {string} name
   */
  #isInMenu(name) {
    const isUnseen = (controls, name) =>
      !document.querySelector('dialog[open]') &&
      controls.some(
        (control) => control.textContent.trim() === name && !control.offsetParent && !control.closest('[hidden]'),
      );
    return this.page.locator('[data-menu]').evaluateAll(isUnseen, name);
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** @type {(generation: number | string, population: number | string) => Promise<void>} */
  async expectCounts(generation, population) {
    await expect(this.generation).toHaveText(String(generation));
    await expect(this.population).toHaveText(String(population));
  }

  /** @param {string | RegExp} text */
  async expectText(text) {
    await expect(this.page.getByText(text)).toBeVisible();
  }

  /** @param {string} text */
  async paste(text) {
    await this.board.evaluate((board, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      board.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  /**
   * Pastes a pattern in place of a board that has cells.
   * @param {string} text
   */
  async pasteInstead(text) {
    await this.paste(text);
    await this.click('Open instead');
  }

  /** @param {Record<string, string | Buffer>} files Their contents by name. */
  async openFiles(files) {
    const chosen = Object.entries(files).map(([name, text]) => ({ name, mimeType: '', buffer: Buffer.from(text) }));
    await this.page.locator('#file').setInputFiles(chosen);
  }

  /** @param {number | string} generation */
  async goTo(generation) {
    await this.click('Go to generation');
    await this.field('Generation to reach').fill(String(generation));
    await this.click('Go');
    // The new counts may come first, while the dialog still takes the pointer.
    await expect(this.button('Go')).toBeHidden();
  }

  /** @param {() => Promise<unknown>} change */
  async inSettings(change) {
    await this.click('Settings');
    await change();
    await this.click('Close');
  }

  /** Downloads the board as RLE and returns the text, which also waits for every earlier request. */
  async rle() {
    return String(await this.download('RLE'));
  }

  /**
   * Downloads the board in the format with this label, and returns the file's contents.
   * @param {string} label
   */
  async download(label) {
    await this.click('File');
    await this.list('Format').selectOption({ label });
    const { contents } = await this.downloadBy('Download');
    await this.click('Close');
    return contents;
  }

  /** @param {string} button */
  async downloadBy(button) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.click(button)]);
    const contents = Buffer.concat(await (await download.createReadStream()).toArray());
    return { name: download.suggestedFilename(), contents };
  }

  /**
   * Expects exactly these cards in My boards. Each is given by the start of its text: its name and then its count.
   * @param {(string | RegExp)[]} cards
   */
  async expectBoards(...cards) {
    await this.click('My boards');
    if (cards.length === 0) await this.expectText('Nothing yet.');
    await expect(this.dialog.getByRole('listitem')).toContainText(cards);
    await expect(this.dialog.getByRole('listitem')).toHaveCount(cards.length);
    await this.click('Close');
  }

  /** Reloads once the board is stored. */
  async reload() {
    await this.rle();
    await this.saved();
    await this.page.reload();
    await expect(this.generation).not.toBeEmpty();
    await this.saved();
  }

  /** Opens another tab of the same browser. */
  async newTab() {
    return App.open(await this.page.context().newPage());
  }

  /** Opens the same page in another browser, which shares no storage. */
  async elsewhere(address = './') {
    const context = await this.page.context().browser().newContext({ permissions: CLIPBOARD });
    this.page.on('close', () => context.close());
    const app = new App(await context.newPage());
    await app.page.goto(new URL(address, this.page.url()).href);
    await expect(app.generation).not.toBeEmpty();
    return app;
  }

  /**
   * Clicks a button that copies a link, and returns the link.
   * @param {string} button
   */
  async linkBy(button) {
    await this.click(button);
    await this.expectText('Link copied.');
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** @param {string} cells */
  async expectCells(cells) {
    expect((await this.rle()).trim().split('\n').at(-1)).toBe(cells);
  }

  /** Waits until the board as last drawn is in the browser's store. */
  async saved() {
    await expect(this.page.locator('#saved')).toContainText('This board is saved');
  }

  /** Learns where the cells are on the screen, from the cell that is marked under the pointer. */
  async grid() {
    const [probe, box] = [this.page.locator('#probe'), await this.board.boundingBox()];
    await this.page.mouse.move(0, 0);
    await expect(probe).toBeHidden();
    await this.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
    await expect(probe).toBeVisible();
    // The mark and its position are read from one frame, since a frame from before the move may still arrive.
    const reading = await this.page.waitForFunction(() => {
      const { left, top, width: side } = document.getElementById('probe').getBoundingClientRect();
      const cell = document.getElementById('position').textContent.match(/-?\d+/g)?.map(Number);
      return side > 0 && cell && { left, top, side, cell };
    });
    const { left, top, side, cell } = await reading.jsonValue();
    const [column, row] = cell;
    /** @type {(x: number, y: number) => [number, number]} */
    const at = (x, y) => [left + (x - column + 0.5) * side, top + (y - row + 0.5) * side];
    return { at, side };
  }

  /** @type {(from: [number, number], to: [number, number], button?: 'left' | 'middle' | 'right') => Promise<void>} */
  async drag(from, to, button = 'left') {
    await this.page.mouse.move(...from);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...to);
    await this.page.mouse.up({ button });
  }

  /** @param {[number, number]} point */
  colourAt(point) {
    return this.board.evaluate((canvas, [x, y]) => {
      const { left, top } = canvas.getBoundingClientRect();
      const pixel = canvas
        .getContext('2d')
        .getImageData((x - left) * devicePixelRatio, (y - top) * devicePixelRatio, 1, 1);
      return `rgb(${pixel.data.slice(0, 3).join(', ')})`;
    }, point);
  }
}

export const test = base.extend({
  /** The page as it opens. */
  app: async ({ page }, use) => use(await App.open(page)),

  /** The page with an empty board. */
  blank: async ({ app }, use) => {
    await app.click('Clear');
    await app.expectCounts(0, 0);
    await use(app);
  },

  /** The page with a row of seven cells drawn by hand, from (-3, 0) to (3, 0). */
  drawn: async ({ blank: app }, use) => {
    const { at } = await app.grid();
    await app.drag(at(-3, 0), at(3, 0));
    await app.expectCounts(0, 7);
    await use(app);
  },

  /** The page with that row, run for a generation and then given one more cell. */
  edited: async ({ drawn: app }, use) => {
    await app.click('Step');
    await app.page.mouse.click(...(await app.grid()).at(9, 9));
    await app.expectCounts(1, 16);
    await use(app);
  },

  /** The page with a glider on the plane, its cells from (-1, -1) to (1, 1). */
  glider: async ({ app }, use) => {
    await app.paste(GLIDER);
    await app.expectCounts(0, 5);
    await use(app);
  },
});

export { expect };
