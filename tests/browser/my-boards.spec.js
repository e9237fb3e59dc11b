// Tests the panel "My boards".

import { expect, test } from './app.js';

test('a drawing is renamed, duplicated, downloaded, and deleted with undo', async ({ drawn: app, page }) => {
  const name = '<b>Row</b> & "co"';
  await app.click('My boards', 'Rename Drawing');
  await page.keyboard.type(`${name}\n`);
  await app.click(`Duplicate ${name}`);
  const { name: file, contents } = await app.downloadBy(`Download ${name} copy`);
  expect(file).toMatch(/Row.*copy\.rle$/i);
  expect(String(contents)).toContain(`#N ${name} copy\n`);
  await app.click(`Delete ${name}`, `Delete ${name} copy`, `Undo deleting ${name}`);
  await expect(app.button(`Open ${name}`)).toBeFocused();
  await app.click('Close');
  await expect(page.getByRole('banner')).toContainText(name);
  await app.reload();
  await app.expectBoards(`${name}7 cells`);
});

test('Esc leaves a name as it was, and the list open', async ({ drawn: app, page }) => {
  await app.click('My boards', 'Rename Drawing');
  await page.keyboard.type('Other');
  await app.press('Escape');
  await expect(app.button('Open Drawing')).toBeVisible();
});

test('a deleted drawing stays deleted until it is drawn on again', async ({ drawn: app, page }) => {
  await app.click('My boards', 'Delete Drawing', 'Close', 'Step');
  await app.reload();
  await app.expectBoards();
  await page.mouse.click(...(await app.grid()).at(9, 9));
  await app.expectBoards('16 cells');
});

test('looking stores nothing, until the board is added', async ({ app }) => {
  await app.click('Patterns', 'Open Acorn', 'Step', 'Zoom out', 'Back');
  await app.press('ArrowLeft');
  await app.reload();
  await app.expectBoards();
  await app.click('My boards', 'Add this board');
  await expect(app.dialog.getByRole('listitem')).toContainText(['Acorn7 cells']);
});

test('a drawing is stamped on another, which gets a record of its own', async ({ drawn: app, page }) => {
  const { at } = await app.grid();
  await app.click('Clear', 'My boards', 'Stamp Drawing');
  await expect(app.dialog).toBeHidden();
  for (const row of [0, 2]) await page.mouse.click(...at(0, row));
  await app.expectCells('7o2$7o!');
  await app.expectBoards('Drawing 214 cells', 'Drawing7 cells');
});

test('a drawing that was touched after a run still shows its start, and names agree', async ({ drawn: app, page }) => {
  const { at } = await app.grid();
  await app.click('Step');
  await page.mouse.click(...at(9, 9));
  await app.click('My boards', 'Rename Drawing');
  await page.keyboard.type('Row\n');
  await app.click('Open the start of Row');
  await app.expectCounts(0, 7);
  await expect(app.dialog).toBeHidden();
  await app.board.press('t');
  await expect(page.locator('#pattern-name')).toHaveText('Row 2');
  await app.expectBoards('Row 26 cells', 'Row16 cells');
});
