// Tests the page with huge generations, patterns, speeds and files.

import { expect, test } from './app.js';

/** @import { App } from './app.js' */

/** @type {(count: import('@playwright/test').Locator, value: bigint) => Promise<void>} */
const expectExactly = (count, value) => expect(count).toHaveAttribute('title', value.toLocaleString('en'));

/**
 * Returns a macrocell file of a square filled with blocks, one to each 8x8 cells.
 * @param {number} levels
 */
function fieldOfBlocks(levels) {
  const nodes = Array.from({ length: levels - 3 }, (_, below) => `${below + 4}${` ${below + 1}`.repeat(4)}`);
  return ['[M2]', '#R B3/S23', '**$**$', ...nodes, ''].join('\n');
}

/**
 * Clicks the cell in the middle of the view.
 * @param {App} app
 */
async function toggleMiddle(app) {
  const { x, y, width, height } = await app.board.boundingBox();
  await app.page.mouse.move(x + width / 2, y + height / 2);
  await expect(app.page.locator('#probe')).toBeVisible();
  await app.page.mouse.click(x + width / 2, y + height / 2);
}

test('a glider runs 2^100 generations, and is edited, saved and reloaded there', async ({ glider: app, page }) => {
  await app.goTo('2^100');
  await expectExactly(app.generation, 2n ** 100n);
  await app.click('Fit', 'Zoom in');
  await toggleMiddle(app);
  await expect(page.locator('#position')).toHaveText('x 3.16×10²⁹, y 3.16×10²⁹');
  await expect(app.population).toHaveText(/^[46]$/);
  await app.click('Undo');
  await expect(app.population).toHaveText('5');
  const saved = await app.rle();
  expect(saved).toContain(`Pos=${2n ** 98n - 1n},${2n ** 98n - 1n} Gen=${2n ** 100n}`);
  expect(saved).toContain('bo$2bo$3o!');

  await app.saved();
  await page.reload();
  await expectExactly(app.generation, 2n ** 100n);
  expect(await app.rle()).toBe(saved);
  await app.click('Clear');
  await app.paste(saved);
  await expect(app.population).toHaveText('5');
  expect(await app.rle()).toBe(saved);
});

test('a pattern of 100 self-repeating levels is drawn, edited and saved', async ({ app, page }) => {
  const cells = 4n ** 98n;
  await app.click('Clear');
  const { x, y, width, height } = await app.board.boundingBox();
  const colour = () => app.colourAt([x + width / 2 + 3, y + height / 2 + 3]);
  await app.paste(fieldOfBlocks(100));
  await expectExactly(app.population, cells);
  expect(await colour()).not.toBe(await app.colourAt([x + 3, y + 3]));

  await app.press(...Array(95).fill(']'));
  await toggleMiddle(app);
  await expect(app.population).not.toHaveAttribute('title', cells.toLocaleString('en'));
  const edited = BigInt((await app.population.getAttribute('title')).replaceAll(',', ''));
  expect([cells - 1n, cells + 1n]).toContain(edited);
  const saved = String(await app.download('Macrocell'));
  await app.click('Undo');
  await expectExactly(app.population, cells);
  await app.pasteInstead(saved);
  await expectExactly(app.population, edited);
  await app.saved();
  await page.reload();
  await expectExactly(app.population, edited);
});

test('Identify offers to look further for as long as it has no proof', async ({ app, page }) => {
  await app.paste('x = 1, y = 1, rule = B12345678/S012345678\no!');
  await app.click('Identify');
  const answer = page.locator('#identity-text');
  await expect(answer).toContainText('not proved');
  const first = await answer.textContent();
  await app.click('Look 10× further');
  await expect(answer).not.toHaveText(first);
  await expect(app.button('Look 10× further')).toBeVisible();
});

test('speeds far past the slider are reached', async ({ glider: app, page }) => {
  const speed = page.getByRole('slider', { name: 'Speed' });
  await speed.press('End');
  await speed.press('ArrowLeft');
  await expect(speed).toHaveAttribute('aria-valuetext', '4096/s');
  await app.press(...Array(48).fill('+'));
  await expect(speed).toHaveAttribute('aria-valuetext', '1.15×10¹⁸/s');
  await app.click('Start');
  await expect(app.generation).toHaveText(/×10¹[⁷⁸⁹]/);
  await expect(app.population).toHaveText('5');
});

test('a file or paste that is too large is refused, and undo survives', async ({ glider: app, page }) => {
  for (const [asFile, name] of [
    [true, 'The file vast.rle'],
    [false, 'The text'],
  ]) {
    await app.board.evaluate((board, asFile) => {
      const clipboardData = new DataTransfer();
      if (asFile) clipboardData.items.add(new File([new Uint8Array(2 ** 26 + 1)], 'vast.rle'));
      // Each of these characters takes six bytes to send.
      else clipboardData.setData('text/plain', '\x01'.repeat(12e6));
      board.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    }, asFile);
    await expect(page.getByText(`${name} is too large for the page, which takes up to 64 MB`)).toBeVisible();
  }
  await app.click('Undo');
  await expect(app.population).not.toHaveText('5');
});
