// Times how long the static site takes to hide a word of five letters, from the click to the new board.
//
//     cargo site && npm ci && node benches/message.js

import { chromium } from '@playwright/test';
import config from '../playwright.config.js';
import { Host } from '../tests/browser/host.js';

const WORDS = ['HELLO', 'WORLD', 'GAMES', 'BRAVO', 'MAGIC', 'QUICK', 'HAPPY', 'SEVEN', 'JUMBO', 'TEXAS'];

/**
 * Runs in the page. Clicks a button, and returns the seconds until a notice says that the message is there.
 * @param {HTMLElement} button
 */
function timeClick(button) {
  const [began, notices] = [performance.now(), document.getElementById('notices')];
  return new Promise((resolve) => {
    const check = () => notices.textContent.includes('generation 3') && resolve((performance.now() - began) / 1000);
    new MutationObserver(check).observe(notices, { childList: true });
    button.click();
  });
}

const host = new Host();
await host.start();
const browser = await chromium.launch(config.use.launchOptions);
try {
  const times = [];
  for (const word of WORDS) {
    // Each word gets a new page, whose code has yet to warm up.
    const page = await browser.newPage({ viewport: config.use.viewport });
    await page.goto(host.url);
    await page.locator('#generation:not(:empty)').waitFor();
    await page.keyboard.press('D');
    await page.getByLabel('Words for the cells to become').fill(word);
    times.push(await page.getByRole('button', { name: 'Hide it' }).evaluate(timeClick));
    console.log(`${word}: ${times.at(-1).toFixed(2)} s`);
    await page.close();
  }
  times.sort((a, b) => a - b);
  console.log(`Median ${times[times.length >> 1].toFixed(2)} s, slowest ${times.at(-1).toFixed(2)} s`);
} finally {
  await browser.close();
  await host.stop();
}
