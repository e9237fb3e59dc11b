// Tests that the page reads what earlier releases left in the browser, as every later release must.

import { readFileSync } from 'node:fs';
import { expect, test } from './app.js';

const [FIRST, SECOND, THIRD] = [1, 2, 3].map((version) =>
  JSON.parse(readFileSync(new URL(`stored-v${version}.json`, import.meta.url), 'utf8')),
);

const store = (page, drawing) =>
  page.evaluate(async (drawing) => (await import('./storage.js')).writeDrawing(drawing), drawing);

test('records of version 1 are read, and join My boards', async ({ app, page }) => {
  await page.evaluate((record) => localStorage.setItem('gol.preferences', JSON.stringify(record)), FIRST.preferences);
  await store(page, FIRST.drawing);
  await store(page, { ...FIRST.drawing, id: 'older', savedAt: 1, title: 'T: a test: 7 cells at generation 1' });
  await page.reload();
  await app.expectCounts(1, 7);
  await expect(page.getByRole('slider', { name: 'Speed' })).toHaveAttribute('aria-valuetext', 'Max');
  await expect(app.field('Random fill percentage')).toHaveValue('30');
  await app.click('Back');
  await app.expectCells('3o$bo!');
  await app.click('Randomize');
  await app.reload();
  await app.expectBoards('Drawing7 cells', 'T: a test7 cells');
  await app.click('My boards', 'Open T: a test');
  await app.expectCounts(1, 7);
});

test("a drawing of version 2 and a tab's board of version 1 are read", async ({ app, page }) => {
  await store(page, SECOND.drawing);
  await page.evaluate(async (board) => (await import('./storage.js')).writeTabBoard(board), SECOND.tabBoard);
  await page.reload();
  await app.expectCounts(3, 7);
  await app.expectBoards('Line and block7 cells · open now');
  await app.click('My boards', 'Open Line and block');
  await app.expectCounts(2, 7);
});

test('a drawing of version 3 is read, with the colours of its states', async ({ app, page }) => {
  await store(page, THIRD.drawing);
  await app.click('My boards');
  await expect(app.dialog.getByRole('listitem').locator('svg').first().locator('path')).toHaveCount(2);
  await app.click('Open Marks');
  await app.expectCells('D.BD!');
});

test('a backup of version 1 is restored', async ({ app }) => {
  await app.openFiles({ 'boards.json': readFileSync(new URL('backup-v1.json', import.meta.url)) });
  await app.expectText('Added 1 board and 1 solved challenge.');
  await app.click('Open the start of Drawing');
  await app.expectCells('7o!');
});

for (const [fault, change] of [
  ['damaged', { session: '{"version":1' }],
  ['newer', { version: 4 }],
]) {
  test(`a ${fault} record is reported and never overwritten`, async ({ app, page }) => {
    const drawing = { ...THIRD.drawing, ...change };
    await store(page, drawing);
    await page.reload();
    await expect(app.alert).toContainText('saved board');
    await expect(app.generation).toHaveText('0');
    await app.click('Clear');
    await app.board.press('t');
    await app.expectBoards('1 cell', 'Marks');
    const read = async (id) => (await import('./storage.js')).readDrawing(id);
    expect(await page.evaluate(read, drawing.id)).toEqual(drawing);
  });
}
