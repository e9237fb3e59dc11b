// Tests what forum posts bring: scripts, labels, several patterns at once, and hexagons.

import { expect, test } from './app.js';
import { postWith, withBlog } from './blog.js';

const scripted = (script) => `x = 3, y = 3\nbo$2bo$3o!\n[[ ${script} ]]`;
const file = (name, text) => [{ name, mimeType: 'text/plain', buffer: Buffer.from(text) }];
const counts = (viewer) => viewer.getByText(/^Generation/);

/** Makes the page note each text that it draws on a canvas. */
const watchDrawnText = (page) =>
  page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      this.canvas.dataset.text = text;
      fillText.call(this, text, ...place);
    };
  });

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

test('a viewer obeys a script unless its attributes say otherwise, and picks from a file', async ({
  page,
  baseURL,
}) => {
  const viewer = (attributes, script) =>
    `<gol-viewer style="height: 150px" ${attributes}>${scripted(script)}</gol-viewer>`;
  const body =
    viewer('', 'AUTOSTART GPS 60 STOP 9 LABEL 1 1 8 "Go"') +
    viewer('autoplay="off"', 'AUTOSTART GPS 60') +
    viewer('speed="500"', 'AUTOSTART GPS 0.2 STOP 99') +
    '<gol-viewer style="height: 150px" src="/two.rle#Row"></gol-viewer>';
  const two = '#N Dot\nx = 1, y = 1\no!\n#N Row\nx = 3, y = 1\n3o!';
  await watchDrawnText(page);
  await withBlog({ '/': postWith(baseURL, body), '/two.rle': two }, async (url) => {
    await page.goto(url);
    const viewers = await page.locator('gol-viewer').all();
    for (const [i, shown] of [
      '9 · Population 5',
      '0 · Population 5',
      '99 · Population 5',
      '0 · Population 3',
    ].entries()) {
      await viewers[i].scrollIntoViewIfNeeded();
      await expect(counts(viewers[i])).toHaveText(`Generation ${shown}`);
    }
    await expect(viewers[0].locator('canvas')).toHaveAttribute('data-text', 'Go');
    await viewers[0].getByRole('button', { name: 'Play' }).click();
    await expect(counts(viewers[0])).not.toHaveText(/^Generation 9 /);
  });
});
