// The main journeys in the system's own Firefox, which Playwright cannot drive. Puppeteer does, over WebDriver BiDi.

import { mkdirSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { postWith, withBlog } from './blog.js';
import { test as base, expect } from './fixtures.js';
import { findProgram } from './programs.js';

const FIREFOX = findProgram(process.env.FIREFOX, ['firefox', 'firefox-esr']);

/** Runs in the page, and looks inside a viewer too. */
function findButton(name) {
  const scope = document.querySelector('dialog[open]') ?? document.querySelector('gol-viewer')?.shadowRoot ?? document;
  const isNamed = (button) => (button.ariaLabel ?? button.textContent.trim()) === name;
  return [...scope.querySelectorAll('button')].find((button) => button.checkVisibility() && isNamed(button));
}

/** A tab, used by the words on it. */
class Tab {
  constructor(page, downloads) {
    Object.assign(this, { page, downloads });
  }

  async click(...names) {
    for (const name of names) {
      const find = async () => (await this.page.evaluateHandle(findButton, name)).asElement();
      await expect.poll(async () => (await find()) !== null, name).toBe(true);
      await (await find()).click();
    }
  }

  expectText(selector) {
    return expect.poll(() => this.page.$eval(selector, (element) => element.textContent).catch(() => null));
  }

  async expectCounts(generation, population) {
    await this.expectText('#generation').toBe(generation);
    await this.expectText('#population').toBe(population);
  }

  /** Draws a row of cells through the middle of the board, which has cells of 32 pixels. */
  async drawRow(cells) {
    const { x, y, width, height } = await (await this.page.$('#board')).boundingBox();
    await this.page.mouse.move(x + width / 2, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width / 2 + 32 * (cells - 1), y + height / 2);
    await this.page.mouse.up();
  }

  /** Firefox may refuse a read while the page is still writing, so this waits for the page's word. */
  async clipboardAfter(notice) {
    await this.expectText('#notices').toContain(notice);
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async reloadOnceSaved() {
    await this.expectText('#saved').toContain('This board is saved');
    await this.page.reload();
  }
}

const test = base.extend({
  tab: async ({ server }, use, { outputDir }) => {
    const downloads = join(outputDir, 'downloads');
    mkdirSync(downloads, { recursive: true });
    const browser = await puppeteer.launch({
      browser: 'firefox',
      executablePath: FIREFOX,
      defaultViewport: { width: 1366, height: 768 },
      extraPrefsFirefox: {
        'browser.download.dir': downloads,
        'browser.download.folderList': 2,
        'browser.download.alwaysOpenPanel': false,
        'dom.events.testing.asyncClipboard': true,
      },
    });
    const [page, errors] = [await browser.newPage(), []];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(server.url);
    const tab = new Tab(page, downloads);
    await tab.expectText('#generation').toBe('0');
    await use(tab);
    await browser.close();
    expect(errors, 'errors in the page').toEqual([]);
  },
});

test.skip(!FIREFOX && !process.env.CI, 'Firefox is not on the PATH.');
test.setTimeout(120_000);

test('in Firefox, a newcomer runs, learns, solves and keeps', async ({ tab, server, isStatic }) => {
  await tab.click('Start');
  await tab.expectText('#measured').toContain('Running at');
  await tab.click('Stop', 'Learn', 'Try it: Birth');
  await tab.expectText('#reason').toBe('Dead with 3 live neighbours: it is born.');
  await tab.click('Learn', 'Begin: Blinks');
  await tab.expectCounts('0', '0');
  await tab.drawRow(3);
  await tab.click('Check');
  await tab.expectText('#challenge-note').toContain('Solved!');
  await tab.click('Step', 'Step', 'Back');
  await tab.expectCounts('1', '3');
  await tab.reloadOnceSaved();
  await tab.expectCounts('1', '3');
  await tab.click('My boards');
  await tab.expectText('#board-cards').toContain('3 cells');
  await tab.click('Close');

  await tab.page.setViewport({ width: 667, height: 375 });
  const { width, height } = await (await tab.page.$('#board')).boundingBox();
  expect(width * height).toBeGreaterThan((667 * 375) / 2);
  await tab.click('Menu', 'Compare engines', 'Close');
  if (isStatic) return;
  await server.stop();
  await tab.expectText('#connection').toContain('connection to gol is lost');
  await server.start();
  await tab.expectText('#connection').toBe('');
  await tab.click('Step');
  await tab.expectCounts('2', '3');
});

test('in Firefox, a hobbyist pastes, identifies, copies, shares, downloads and embeds', async ({
  tab,
  server,
  isStatic,
}) => {
  const { page } = tab;
  await tab.click('Clear');
  await page.evaluate(() => navigator.clipboard.writeText('b2o$2o$bo!'));
  await page.keyboard.down('Control');
  await page.keyboard.press('v');
  await page.keyboard.up('Control');
  await tab.expectCounts('0', '5');
  await tab.click('Identify');
  await tab.expectText('#identity-text').toContain('Settles at generation 1103');
  await tab.click('Go to generation');
  await page.keyboard.type('821\n');
  await tab.expectCounts('821', '319');

  await tab.click('File', 'Download', 'Close');
  await expect.poll(() => readdirSync(tab.downloads)).toEqual(['pattern.rle']);
  await page.keyboard.press('C');
  expect(await tab.clipboardAfter('Copied.')).toBe(readFileSync(join(tab.downloads, 'pattern.rle'), 'utf8'));
  await tab.click('Share');
  const link = await tab.clipboardAfter('Link copied.');
  expect(link).toContain('#gol3=');
  await tab.click('Clear');
  await tab.expectCounts('0', '0');
  await page.evaluate((address) => location.assign(address), `${link}. `);
  await tab.expectCounts('821', '319');
  await page.evaluate(() => history.back());
  await tab.expectCounts('0', '0');

  if (!isStatic) return;
  await withBlog({ '/': postWith(server.url, '<gol-viewer>3o$bo!</gol-viewer>') }, async (url) => {
    await page.goto(url);
    await tab.expectText('gol-viewer >>> .counts').toBe('Generation 0 · Population 4');
    await tab.click('Step');
    await tab.expectText('gol-viewer >>> .counts').toBe('Generation 1 · Population 7');
  });
});
