// Tests pieces, pastes, and what opening a pattern does to the settings.

import { GLIDER, expect, test } from './app.js';

test('a built-in pattern opens in the size, edges and rule that were chosen', async ({ app }) => {
  await app.inSettings(async () => {
    await app.list('Edges').selectOption('dead');
    await app.list('Preset').selectOption({ label: 'HighLife' });
    await expect(app.field('Rule as text')).toHaveValue('B36/S23');
    for (const side of ['Width', 'Height']) await app.field(side).fill('30');
  });
  await app.reload();
  for (const tab of [await app.newTab(), app]) {
    await tab.click('Patterns', 'Open Glider');
    expect(await tab.rle()).toContain('x = 3, y = 3, rule = B36/S23:P30,30');
    await tab.click('Patterns', 'Open Gosper glider gun');
    await tab.expectText('At 36x9 it does not fit a 30x30 board');
    await tab.click('Go back');
    expect(await tab.rle()).toContain('x = 3, y = 3, rule = B36/S23:P30,30');
  }
});

test('a glider that is moved while the board steps is still one glider', async ({ glider: app }) => {
  await app.board.press('Control+a');
  await app.click('Move');
  await app.press(...Array(8).fill('Space'), 'ArrowLeft', 'Enter');
  await app.expectCounts(8, 5);
  await app.reload();
  for (const tab of [await app.newTab(), app]) await tab.expectCells('bo$2bo$3o!');
});

test('a reload in the middle of a move loses no cell', async ({ glider: app }) => {
  await app.board.press('Control+a');
  await app.press('m', 'ArrowLeft', ']');
  await app.expectText('Put back');
  await app.page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await app.saved();
  await app.page.reload();
  await app.expectCounts(0, 5);
});

test('a line that is turned through a block and back leaves it whole', async ({ app }) => {
  const cells = '2b2o$2b2o2$7o!';
  await app.paste(cells);
  await app.expectCounts(0, 11);
  await app.click('Zoom out', 'Select');
  const { at } = await app.grid();
  await app.drag(at(-3, 1), at(3, 1));
  await app.expectText('7×1');
  await app.click('Rotate right');
  await app.expectText('1×7');
  await app.click('Rotate left');
  await app.reload();
  for (const tab of [await app.newTab(), app]) await tab.expectCells(cells);
});

test('a paste is a piece that is nudged, turned, stepped and placed until Esc', async ({ drawn: app, page }) => {
  const { at } = await app.grid();
  await app.paste('3o!');
  await expect(app.button('Open instead')).toBeVisible();
  await page.mouse.move(...at(0, 3));
  await app.expectText('x 0, y 3');
  await app.press('Enter', 'ArrowDown', 'ArrowDown', 'ArrowDown', '.', 'Enter', 'ArrowRight', '>', 'Enter', 'Escape');
  await expect(app.button('Place')).toBeHidden();
  await app.expectCells('7o3$2b3o2$3bo$3b3o$3bo!');
});

test('a paste for another rule is asked about', async ({ drawn: app }) => {
  const text = 'x = 2, y = 1, rule = B2/S\n2o!';
  await app.paste(text);
  await expect(app.dialog).toContainText('This pattern is for Seeds, and the board runs Life.');
  await app.click('Cancel');
  await app.expectCells('7o!');
  await app.paste(text);
  await app.click('Stamp it anyway');
  await expect(app.dialog).toBeHidden();
  await app.click('Open instead');
  expect(await app.rle()).toContain('rule = B2/S\n2o!');
});

test('text with no cells, or a mistake, leaves the board alone and the dialog open', async ({ drawn: app, page }) => {
  await app.paste('x = 0, y = 0\n!');
  await expect(app.alert).toContainText('no live cells');
  await app.click('File');
  await page.getByRole('button', { name: 'Enter pattern text' }).click();
  await app.field('Pattern text').fill(GLIDER.replace('2bo', '2b?o'));
  await app.click('Load');
  await expect(app.dialog.getByRole('alert')).toContainText(/line 2/i);
  await app.click('Close', 'Go to generation');
  await page.keyboard.type('soon\n');
  await expect(app.dialog.getByRole('alert')).toContainText('whole number');
  await app.click('Close');
  await app.expectCells('7o!');
});

test('the search knows other names, puts an exact one first and opens it on Enter', async ({ app, page }) => {
  for (const [typed, name] of [
    ['fishhook', 'Eater'],
    ['eater 1', 'Eater'],
    ['glider', 'Glider'],
    ['snark', 'Snark'],
  ]) {
    await app.click('Patterns');
    await page.keyboard.type(`${typed}\n`);
    await expect(app.dialog).toBeHidden();
    await expect(page.locator('#pattern-name')).toHaveText(name);
  }
});

test('the parts include the eater, which is also a still life', async ({ app, page }) => {
  await app.click('Patterns');
  for (const name of ['Part', 'Still life']) {
    await page.getByRole('radio', { name }).check();
    await expect(app.button('Stamp Eater')).toBeVisible();
  }
});

test('pictures of the view and the selection are made while the board runs', async ({ app }) => {
  await app.click('Patterns', 'Open Pulsar', 'Start');
  await app.press('Control+a');
  await app.click('File');
  await app.list('Format').selectOption({ label: 'PNG' });
  await expect(app.list('Picture of')).toHaveValue('selection');
  expect((await app.downloadBy('Download')).name).toBe('pulsar-selection.png');
  await app.list('Picture of').selectOption('view');
  expect((await app.downloadBy('Download')).name).toBe('pulsar-view.png');
  await app.click('Close');
  await expect(app.button('Stop')).toBeEnabled();
});
