// Tests that a double-click on a button or a card is one action.

import { PHONE, expect, test } from './app.js';

/** Double-clicks as slowly as a person does, so that the first click has had its effect. */
async function doubleClick(app, target) {
  await target.hover();
  for (const clickCount of [1, 2]) {
    await app.page.mouse.down({ clickCount });
    await app.page.mouse.up({ clickCount });
    await app.page.waitForTimeout(120);
  }
}

test('on a card, it opens the pattern and draws nothing', async ({ drawn: app }) => {
  await app.click('Patterns');
  await doubleClick(app, app.dialog.getByRole('listitem').first().locator('svg'));
  await app.expectCells('bo$2bo$3o!');
  await app.click('My boards');
  await doubleClick(app, app.button('Open Drawing'));
  await app.expectCells('7o!');
  await app.expectBoards('Drawing7 cells');
});

test('Duplicate makes one copy, Stamp only picks up, and a panel stays open', async ({ drawn: app }) => {
  await doubleClick(app, app.button('My boards'));
  await doubleClick(app, app.button('Duplicate Drawing'));
  await expect(app.dialog.getByRole('listitem')).toHaveCount(2);
  await doubleClick(app, app.button('Stamp Drawing'));
  await expect(app.button('Place')).toBeVisible();
  await app.click('Done');
  await app.expectCells('7o!');
});

test('Step still counts every click', async ({ glider: app }) => {
  await doubleClick(app, app.button('Step'));
  await app.expectCounts(2, 5);
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a double tap on a card draws nothing', async ({ app, page }) => {
    await app.click('Patterns');
    const { x, y } = await app.button('Open Glider').boundingBox();
    await page.touchscreen.tap(x + 10, y + 10);
    await page.waitForTimeout(120);
    await page.touchscreen.tap(x + 14, y + 12);
    await app.expectCells('bo$2bo$3o!');
  });
});
