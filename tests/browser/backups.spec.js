// Tests that boards travel between browsers as files.

import { GLIDER, expect, test } from './app.js';
import { expectAccessible } from './axe.js';

test('a backup takes every board whole, and progress, to another browser', async ({ edited: app, page }) => {
  await page.evaluate(() => localStorage.setItem('gol.solved.gun', '1'));
  await app.click('My boards', 'Duplicate Drawing');
  await expect(app.button('Open Drawing copy')).toBeVisible();
  const { name, contents } = await app.downloadBy('Back up');
  expect(name).toMatch(/^gol-boards-\d{4}-\d\d-\d\d\.json$/);

  const other = await app.elsewhere();
  await other.click('Clear');
  await other.board.press('t');
  await other.click('My boards');
  const [chooser] = await Promise.all([other.page.waitForEvent('filechooser'), other.click('Restore')]);
  await chooser.setFiles({ name, mimeType: '', buffer: contents });
  await other.expectText('Added 2 boards and 1 solved challenge.');
  await expectAccessible(other.page, 'dialog[open]');
  await other.openFiles({ [name]: contents });
  await other.expectText('Added 0 boards. 2 were here already.');
  await other.click('Open the start of Drawing copy');
  await other.expectCells('7o!');
  await other.click('Step');
  await other.expectCounts(1, 16);
  await other.expectBoards('Drawing1 cell', 'Drawing copy16 cells', 'Drawing 216 cells');
  await other.click('Learn');
  await other.expectText('1 of 8 solved');
});

test('an older backup is added beside the board that has changed since, and only once', async ({
  drawn: app,
  page,
}) => {
  await app.click('My boards');
  const { contents } = await app.downloadBy('Back up');
  await app.click('Close');
  await page.mouse.click(...(await app.grid()).at(9, 9));
  for (const news of ['Added 1 board.', '1 was here already.']) {
    await app.openFiles({ 'boards.json': contents });
    await app.expectText(news);
  }
  await app.click('Close');
  await app.expectBoards('Drawing8 cells', 'Drawing 27 cells');
});

test('a damaged or newer backup changes nothing', async ({ drawn: app, page }) => {
  await page.evaluate(() => localStorage.setItem('gol.solved.gun', '1'));
  await app.click('Clear');
  await app.board.press('t');
  await app.click('My boards');
  const text = String((await app.downloadBy('Back up')).contents);
  const other = await app.elsewhere();
  for (const [damaged, cause] of [
    [text.slice(0, -40), 'cut short or damaged'],
    [text.replace('"version": 1', '"version": 2'), 'from a newer gol'],
    [text.replace('7o!', '7?!'), '“Drawing”: the saved board cannot be read'],
    [text.replace('7o!', '6o!'), '“Drawing” is damaged'],
    [text.replace('"name": "Drawing",', ''), 'board 2 in it is damaged'],
  ]) {
    await other.openFiles({ 'boards.json': damaged });
    await expect(other.alert.filter({ hasText: cause })).toContainText('Nothing was added from boards.json');
  }
  await other.expectBoards();
  await other.click('Learn');
  await other.expectText('0 of 8 solved');
});

test('a board that was edited after a run downloads whole', async ({ edited: app }) => {
  await app.click('My boards');
  const { name, contents } = await app.downloadBy('Download Drawing');
  const other = await app.elsewhere();
  await other.openFiles({ [name]: contents });
  await other.click('Open the start of Drawing');
  await other.expectCells('7o!');
  await other.click('Step');
  await other.expectCounts(1, 16);
});

test('several files are all added, and a bad one is named', async ({ app }) => {
  await app.openFiles({ 'glider.rle': GLIDER, 'notes.txt': 'Dear diary', 'block.cells': 'OO\nOO\n' });
  await app.expectText('Added 2 boards.');
  await expect(app.alert).toContainText('Nothing was added from notes.txt');
  await app.expectCounts(0, 5);
  await app.expectBoards('block4 cells', 'glider5 cells · open now');
});

test('among several files, one that is too large is named', async ({ app }) => {
  await app.board.evaluate((board, glider) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(2 ** 26 + 1)], 'vast.rle'));
    dataTransfer.items.add(new File([glider], 'glider.rle'));
    board.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, GLIDER);
  await app.expectText('Added 1 board.');
  await expect(app.alert).toContainText('Nothing was added from vast.rle: it is too large for the page');
  await app.expectCounts(0, 5);
});

test('a backup is offered once there is work that the browser may clear', async ({ page, drawn: app }) => {
  await app.reload();
  await expect(app.button('Back them up')).toBeHidden();
  await page.clock.setSystemTime(Date.now() + 3600_000);
  await page.reload();
  expect(JSON.parse((await app.downloadBy('Back them up')).contents).boards).toHaveLength(1);
  await app.reload();
  await expect(app.button('Back them up')).toBeHidden();
});
