// Tests what forum posts bring: scripts, labels, several patterns at once, and hexagons.

import { expect, test } from './app.js';
import { scripted, watchDrawnText } from './scripts.js';

const file = (name, text) => ({ [name]: text });

test('a script starts and stops the run, and its speed is not kept as a preference', async ({ app, page }) => {
  await app.openFiles(file('a.rle', scripted('AUTOSTART GPS 50 STOP 12 PASTE 2o$2o! -9 0')));
  await app.expectCounts(12, 9);
  expect(await page.evaluate(() => localStorage.getItem('gol.preferences') ?? '')).not.toContain('speed');
});

test('reduced motion wins over a script', async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await app.openFiles(file('a.rle', scripted('AUTOSTART GPS 50')));
  await app.expectCounts(0, 5);
  await app.click('Step');
  await app.expectCounts(1, 5);
});

test('a label is added, survives a reload, and is removed', async ({ app, page }) => {
  await watchDrawnText(page);
  await app.openFiles(file('a.rle', 'x = 2, y = 2\n2o$2o!'));
  await app.expectCounts(0, 4);
  await app.click('Select', 'Select all', 'Label');
  await app.field('Words').fill('<b>Block</b>');
  await app.click('Set label');
  await app.reload();
  await expect(page.locator('#board')).toHaveAttribute('data-text', '<b>Block</b>');
  await app.click('Select', 'Select all', 'Label');
  await expect(app.field('Words')).toHaveValue('<b>Block</b>');
  await app.click('Remove label');
  expect(await app.rle()).not.toContain('LABEL');
});

test('a file of several patterns offers each, and again later', async ({ app }) => {
  await app.openFiles(file('ships.txt', '5, B3/S23, 1, 1, 4, bo$2bo$3o!\n9, B3/S23, 2, 0, 4, bo2bo$o$o3bo$4o!'));
  await app.click('2 (2,0)c/4');
  await app.expectCounts(0, 9);
  await app.click('File');
  await app.page.getByRole('button', { name: 'Choose another pattern' }).click();
  await app.click('1 (1,1)c/4');
  await app.expectCounts(0, 5);
});

test('a click in a hexagonal rule draws the hexagon under it', async ({ app, page }) => {
  await app.openFiles(file('a.rle', 'x = 1, y = 1, rule = B2o/S2m34H\no!'));
  await app.expectCounts(0, 1);
  const box = await page.locator('#board').boundingBox();
  await page.mouse.click(box.x + box.width / 2 + 32, box.y + box.height / 2 + 55);
  await app.expectCounts(0, 2);
  expect(await app.rle()).toContain('o2$2bo!');
});
