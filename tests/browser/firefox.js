// Drives the system's own Firefox, which Playwright cannot. Puppeteer can, over WebDriver BiDi.

import puppeteer from 'puppeteer-core';
import { findProgram } from './programs.js';

export const FIREFOX = findProgram(process.env.FIREFOX, ['firefox', 'firefox-esr']);

/**
 * @param {string} downloads The folder that gets what is downloaded.
 * @returns {Promise<import('./tab.js').Driver>}
 */
export async function launchFirefox(downloads) {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: FIREFOX,
    extraPrefsFirefox: {
      'browser.download.dir': downloads,
      'browser.download.folderList': 2,
      'browser.download.alwaysOpenPanel': false,
    },
  });
  const [page, errors] = [await browser.newPage(), []];
  page.on('pageerror', (error) => errors.push(error.message));
  return {
    open: (url) => page.goto(url),
    reload: () => page.reload(),
    resize: (width, height) => page.setViewport({ width, height }),
    evaluate: (script, ...args) => page.evaluate(script, ...args),
    type: (text) => page.keyboard.type(text),
    async drag(from, to) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y);
      await page.mouse.up();
    },
    async pressWithControl(key) {
      await page.keyboard.down('Control');
      await page.keyboard.press(key);
      await page.keyboard.up('Control');
    },
    pressEscape: () => page.keyboard.press('Escape'),
    errors: async () => errors,
    close: () => browser.close(),
  };
}
