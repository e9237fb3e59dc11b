import { readFileSync } from 'node:fs';
import { App, expect, test } from './app.js';

/** What the first release stored. Every later one must read it. */
const SAMPLE = JSON.parse(readFileSync(new URL('stored-v1.json', import.meta.url), 'utf8'));

/** Reloads the page with `drawing` as the only one stored. */
async function reloadWith(page, drawing) {
  await page.evaluate(async (drawing) => (await import('./storage.js')).writeDrawing(drawing), drawing);
  await page.reload();
}

test('a reload keeps the drawing, its history and the preferences', async ({ glider: app, page }) => {
  await app.inSettings(async () => {
    await app.list('Theme').selectOption('age');
    await page.getByRole('radio', { name: 'Dark' }).check();
    await page.getByRole('checkbox', { name: 'Pause when' }).uncheck();
  });
  await app.click('Faster', 'Step');
  await app.expectCounts(1, 5);
  await app.saved();
  await page.reload();
  await app.expectCounts(1, 5);
  await app.click('Reset');
  await app.expectCells('bo$2bo$3o!');
  await expect(page.getByRole('slider')).toHaveAttribute('aria-valuetext', '32/s');
  await app.click('Settings');
  await expect(app.list('Theme')).toHaveValue('age');
  await expect(page.getByRole('radio', { name: 'Dark' })).toBeChecked();
  await expect(page.getByRole('checkbox', { name: 'Pause when' })).not.toBeChecked();
});

test('a new or duplicated tab starts from the last drawing, then keeps its own', async ({
  glider: app,
  page,
  context,
}) => {
  await app.saved();
  const fresh = await App.open(await context.newPage());
  // A window opened by the page inherits its session storage, as a duplicated tab does.
  const [popup] = await Promise.all([context.waitForEvent('page'), page.evaluate(() => void open('./'))]);
  const copy = new App(popup);
  for (const [tab, cells, population] of [
    [fresh, '3o!', 3],
    [copy, '2o$2o!', 4],
  ]) {
    await tab.expectCounts(0, 5);
    await tab.paste(cells);
    await tab.expectCounts(0, population);
    await tab.saved();
  }
  for (const [tab, population] of [
    [app, 5],
    [fresh, 3],
    [copy, 4],
  ]) {
    await tab.page.reload();
    await tab.expectCounts(0, population);
  }
});

test('records of version 1 are read', async ({ app, page }) => {
  await page.evaluate((record) => localStorage.setItem('gol.preferences', JSON.stringify(record)), SAMPLE.preferences);
  await reloadWith(page, SAMPLE.drawing);
  await app.expectCounts(1, 7);
  await expect(page.getByRole('slider')).toHaveAttribute('aria-valuetext', 'Max');
  await expect(app.field('Random fill percentage')).toHaveValue('30');
  await app.click('Back');
  await app.expectCells('3o$bo!');
});

for (const [fault, change] of [
  ['damaged', { session: '{"version":1' }],
  ['newer', { version: 2 }],
]) {
  test(`a ${fault} record is reported and never overwritten`, async ({ app, page }) => {
    const drawing = { ...SAMPLE.drawing, ...change };
    await page.evaluate((id) => sessionStorage.setItem('gol.drawing', id), drawing.id);
    await reloadWith(page, drawing);
    await expect(app.alert).toContainText('saved board');
    await expect(app.generation).toHaveText('0');
    await app.click('Clear');
    await app.saved();
    expect(await page.evaluate(async (id) => (await import('./storage.js')).readDrawing(id), drawing.id)).toEqual(
      drawing,
    );
  });
}
