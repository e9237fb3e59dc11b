// Tests that a notice stays for as long as it is true, and no longer.

import { expect, test } from './app.js';

test('"too large for a link" goes with its board', async ({ app, page }) => {
  await app.click('Settings');
  for (const side of ['Width', 'Height']) await app.field(side).fill('700');
  await app.click('Close', 'Randomize', 'Share');
  await app.expectText('too large for a link');
  await app.click('Clear');
  await expect(page.getByText('too large for a link')).toBeHidden();
});

test('the error of a damaged link goes with its address', async ({ glider: app, page }) => {
  await page.goto('./#gol3=AAAA');
  await expect(app.alert).toContainText('damaged');
  await page.goBack();
  await expect(app.alert).toBeHidden();
  await page.goForward();
  await expect(app.alert).toContainText('damaged');
  await app.click('Step');
  await app.reload();
  await expect(app.alert).toBeHidden();
  await app.expectCounts(1, 5);
});

test('"Not yet" goes when the board that it judged runs on', async ({ app, page }) => {
  await app.click('Learn', 'Begin: Never changes');
  await app.board.press('t');
  await app.press('ArrowRight', 't', 'ArrowDown', 't');
  await app.click('Check');
  await app.expectText('Not yet.');
  await app.click('Step');
  await expect(page.getByText('Not yet.')).toBeHidden();
});

test('the automatic rename of a drawing leaves its notice', async ({ edited: app, page }) => {
  await app.click('My boards', 'Rename Drawing');
  await page.keyboard.type('Row\n');
  await app.click('Open the start of Row');
  await expect(app.dialog).toBeHidden();
  await app.board.press('t');
  await expect(page.locator('#pattern-name')).toHaveText('Row 2');
  await app.expectText('Your edits after generation 0 no longer apply.');
});

test('one tab is never told of another', async ({ drawn: app, page }) => {
  for (const population of [8, 9]) {
    await app.click('My boards', 'Open Drawing');
    await expect(app.dialog).toBeHidden();
    await page.mouse.click(...(await app.grid()).at(population, 9));
    await app.expectCounts(0, population);
  }
  await app.click('Undo', 'Undo', 'Undo');
  await app.expectCounts(0, 7);
  await app.expectBoards('Drawing7 cells');
  await expect(page.getByText('yours is kept')).toBeHidden();
});

test('Clear keeps a challenge, and another board ends it aloud', async ({ app }) => {
  await app.click('Learn', 'Begin: Leave no trace', 'Clear');
  await app.expectCounts(0, 5);
  await expect(app.button('Check')).toBeVisible();
  await app.click('Randomize');
  await app.expectText('You have left the challenge.');
});
