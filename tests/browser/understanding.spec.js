// Tests what explains the board: the lessons, the teaching view, the themes, Identify and pictures.

import { expect, test } from './app.js';

test('each rule has an example, which can be tried on the board', async ({ app, page }) => {
  await app.click('Learn');
  await expect(app.dialog).toContainText('Conway');
  await expect(app.dialog.getByRole('img')).toHaveCount(4);
  expect(await page.evaluate(() => document.getAnimations().length)).toBeGreaterThan(0);
  await app.click('Try it: Too crowded');
  await app.expectCounts(0, 5);
  await app.expectText('Alive with 4 live neighbours: too many, so it dies.');
});

test('the teaching view marks births and deaths in the colours of its legend', async ({ glider: app, page }) => {
  await app.click('Teaching view');
  await app.expectText('Point at a cell');
  const { at } = await app.grid();
  for (const [entry, point] of [
    ['About to be born', at(-1, 0)],
    ['About to die', at(0, -1)],
    ['Survives', at(1, 1)],
  ]) {
    const legend = page.getByText(entry, { exact: true });
    await expect(legend).toBeVisible();
    await expect(legend.locator('span')).toHaveCSS('background-color', await app.colourAt(point));
  }
  await page.mouse.move(...at(-1, 0));
  await app.expectText('Dead with 3 live neighbours: it is born.');
});

test('themes show age and trails, in light and dark', async ({ glider: app, page }) => {
  const { at } = await app.grid();
  const light = await app.colourAt(at(5, 5));
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(() => app.colourAt(at(5, 5))).not.toBe(light);
  await app.inSettings(async () => {
    await page.getByRole('radio', { name: 'Light' }).check();
    await app.list('Theme').selectOption('trails');
    await expect(app.list('Theme')).toHaveAccessibleDescription(/fading trace/);
  });
  await app.click('Step');
  await app.expectCounts(1, 5);
  expect(await app.colourAt(at(5, 5))).toBe(light);
  expect(await app.colourAt(at(0, -1))).not.toBe(light);
  await app.inSettings(async () => {
    await app.list('Theme').selectOption('age');
    await expect(app.list('Theme')).toHaveAccessibleDescription(/Newborn/);
  });
  await app.click('Step');
  await app.expectCounts(2, 5);
  expect(await app.colourAt(at(1, 2))).not.toBe(await app.colourAt(at(1, 1)));
});

test('colours change as the game runs, unless motion is to be reduced', async ({ app, page }) => {
  await app.click('Patterns', 'Open Beacon');
  await app.inSettings(() => app.list('Theme').selectOption('cycle'));
  const corner = (await app.grid()).at(-2, -2);
  const first = await app.colourAt(corner);
  await app.click('Start');
  await expect.poll(() => app.colourAt(corner)).not.toBe(first);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await app.click('Learn');
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  const runOn = async () => {
    const from = Number(await app.generation.textContent());
    await expect.poll(async () => Number(await app.generation.textContent())).toBeGreaterThan(from + 4);
    return app.colourAt(corner);
  };
  expect(await runOn()).toBe(await runOn());
});

test('Identify says what the board does, until the board is changed', async ({ app, page }) => {
  await app.paste('b2o$2o$bo!');
  await app.click('Identify');
  const answer = page.getByText(/^Settles at generation/);
  await expect(answer).toContainText('116 cells: 8 blocks, 6 gliders');
  await app.expectCounts(0, 5);
  await expect(page.getByRole('button', { name: /^Try/ })).toBeHidden();
  await app.click('Step');
  await expect(answer).toBeVisible();
  await app.click('Clear');
  await expect(answer).toBeHidden();
});

test("Identify's card has the figures, goes to the end, and outlines the objects", async ({ app, page }) => {
  await app.paste('3o$bo!');
  await app.click('Identify', 'Figures');
  await expect(page.locator('#identity-facts')).toContainText('population 20 at generation 8');
  await app.click('Close', 'Go there');
  await app.expectCounts(9, 12);
  const picture = () => app.board.evaluate((canvas) => canvas.toDataURL());
  const plain = await picture();
  await app.click('Outline');
  await expect(app.button('Outline')).toHaveAttribute('aria-pressed', 'true');
  expect(await picture()).not.toBe(plain);
  await app.click('Close the answer', 'Identify');
  await expect(app.button('Figures')).toBeVisible();
  await expect(app.button('Outline')).toHaveAttribute('aria-pressed', 'false');
});

test("a stamp that Enter places ends Identify's answer", async ({ glider: app, page }) => {
  await app.click('Identify');
  await expect(page.locator('#identity')).toBeVisible();
  await app.click('Patterns', 'Stamp Block');
  await expect(app.button('Place')).toBeVisible();
  await app.board.press('Enter');
  await expect(page.locator('#identity')).toBeHidden();
});

test('a long Identify shows its progress and can be stopped', async ({ app, page }) => {
  await app.paste('x = 3, y = 3, rule = B3/S23:T401+1,40009\nbo$2bo$3o!');
  await app.board.press('i');
  // The usual budget is spent too soon to be sure of catching it at work.
  for (const digits of [6, 7]) {
    const reached = new RegExp(`generation (\\d,?){${digits}} `);
    await expect(page.locator('#identity-text')).toContainText(reached, { timeout: 30_000 });
    await app.click('Look 10× further');
  }
  await expect(page.getByRole('progressbar', { name: 'Identifying' })).toBeVisible();
  await app.click('Stop');
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect(page.locator('#identity-text')).toContainText('Stopped early.');
  await app.expectCounts(0, 5);
});

test('the board is downloaded as a picture or an animation', async ({ glider: app }) => {
  for (const [format, start] of [
    ['PNG', /^.PNG/],
    ['SVG', /^<svg/],
    ['GIF', /^GIF89a/],
  ]) {
    expect((await app.download(format)).toString('latin1')).toMatch(start);
  }
  await app.expectCounts(0, 5);
});
