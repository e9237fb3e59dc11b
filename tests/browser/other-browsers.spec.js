// Tests the main journeys in the browsers that Playwright cannot drive: Firefox, or WebKit if the project says so.

import { mkdirSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { postWith, withBlog } from './blog.js';
import { FIREFOX, launchFirefox } from './firefox.js';
import { test as base, expect } from './fixtures.js';
import { Tab } from './tab.js';
import { launchWebKit } from './webkit.js';

const test = base.extend({
  /** Whether the browser is WebKit, and not Firefox. The Playwright configuration sets this option. */
  isWebKit: [false, { option: true }],

  tab: async ({ server, isWebKit }, use, { outputDir }) => {
    test.skip(!isWebKit && !FIREFOX && !process.env.CI, 'Firefox is not on the PATH.');
    const downloads = join(outputDir, 'downloads');
    mkdirSync(downloads, { recursive: true });
    const driver = await (isWebKit ? launchWebKit : launchFirefox)(downloads);
    try {
      await driver.resize(1366, 768);
      await driver.open(server.url);
      expect(await driver.evaluate(() => navigator.userAgent)).toMatch(isWebKit ? /Version\S+ Safari/ : /Firefox/);
      const tab = new Tab(driver, downloads);
      await tab.expectText('#generation').toBe('0');
      await use(tab);
      expect(await driver.errors(), 'errors in the page').toEqual([]);
    } finally {
      await driver.close();
    }
  },
});

test.setTimeout(120_000);

test('a newcomer runs, learns, solves and keeps', async ({ tab, server, isStatic }) => {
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

  await tab.driver.resize(667, 375);
  await expect.poll(() => tab.driver.evaluate(() => [innerWidth, innerHeight])).toEqual([667, 375]);
  const { width, height } = await tab.boardBox();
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

test('a hobbyist pastes, identifies, copies, shares, downloads and embeds', async ({ tab, server, isStatic }) => {
  const { driver } = tab;
  await tab.click('Patterns');
  await tab.expectText('dialog[open] h2').toBe('Patterns');
  await driver.evaluate(() => document.querySelector('#search').focus());
  await driver.pressEscape();
  await tab.click('Clear');
  await tab.paste('b2o$2o$bo!');
  await tab.expectCounts('0', '5');
  await tab.click('Identify');
  await tab.expectText('#identity-text').toContain('Settles at generation 1103');
  await tab.click('Go to generation');
  await driver.type('821\n');
  await tab.expectCounts('821', '319');

  await tab.click('File', 'Download', 'Close');
  await expect.poll(() => readdirSync(tab.downloads)).toEqual(['pattern.rle']);
  await driver.type('C');
  expect(await tab.clipboardAfter('Copied.')).toBe(readFileSync(join(tab.downloads, 'pattern.rle'), 'utf8'));
  await tab.click('Share');
  const link = await tab.clipboardAfter('Link copied.');
  expect(link).toContain('#gol3=');
  await tab.click('Clear');
  await tab.expectCounts('0', '0');
  await driver.evaluate((address) => location.assign(address), `${link}. `);
  await tab.expectCounts('821', '319');
  await driver.evaluate(() => history.back());
  await tab.expectCounts('0', '0');

  if (!isStatic) return;
  await withBlog({ '/': postWith(server.url, '<gol-viewer>3o$bo!</gol-viewer>') }, async (url) => {
    await driver.open(url);
    await tab.expectText('.counts').toBe('Generation 0 · Population 4');
    await tab.click('Step');
    await tab.expectText('.counts').toBe('Generation 1 · Population 7');
  });
});
