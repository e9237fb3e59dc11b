// Tests that everything shown is true of the board on the screen.

import { expect, test } from './app.js';

const R_PENTOMINO = 'b2o$2o$bo!';

test('after a jump the graph has the real curve, and going back ends what Identify said', async ({ app, page }) => {
  const graph = page.getByRole('img', { name: 'Graph' });
  await app.paste(R_PENTOMINO);
  await app.goTo(1103);
  await expect(graph).toContainText("There were between 5 and 319 cells in the run's 1,103 generations.");
  await expect(graph.locator('.gaps')).toHaveAttribute('d', '');
  await app.click('Identify');
  await app.expectText('Has already settled');
  await app.goTo(821);
  await app.expectCounts(821, 319);
  await expect(page.getByText('Has already settled')).toBeHidden();
  await app.goTo('1e6');
  await expect(graph).toContainText('Nothing is known of the dashed part.');
  await expect(graph.locator('.gaps')).toHaveAttribute('d', /^M/);
});

test('a view that hides cells says so, and the percentage says what it is of', async ({ app, page }) => {
  await app.paste(R_PENTOMINO);
  await expect(app.field('Alive in view')).toBeVisible();
  await app.click('Zoom out');
  await app.goTo(1103);
  await app.expectText(/^\d+ of 116 cells in view$/);
  await app.click('Show all');
  await expect(page.getByText('cells in view')).toBeHidden();
  await app.inSettings(() => app.field('Width').fill('50'));
  await expect(app.field('Alive in window')).toBeVisible();
});

test('a click in the teaching view asks, and counts the neighbours that the rule has', async ({ app, page }) => {
  await app.paste('x = 3, y = 3, rule = B2/S34H\n3o$3o$3o!');
  await app.click('Teaching view');
  await app.expectText('Point at a cell');
  await page.mouse.click(...(await app.grid()).at(0, 0));
  await app.expectText('Alive with 6 live neighbours out of 6');
  await app.expectCells('3o$3o$3o!');
  await app.inSettings(() => app.field('Rule as text').fill('B03/S23'));
  await app.expectText('About to appear');
  await expect(page.getByRole('banner')).toContainText('B03/S23');
  await app.click('Close the teaching view');
  await expect(app.button('Draw')).toHaveAttribute('aria-pressed', 'true');
});

test('Start on a frozen board says why it stays paused', async ({ app }) => {
  await app.click('Patterns', 'Open Block', 'Start');
  await app.expectText(/^Frozen since/);
  await app.click('Start');
  await app.expectText('Nothing here will change');
  await app.expectCounts(0, 4);
});

test('the chosen engine is kept, and only those that can run are offered', async ({ glider: app, page }) => {
  await app.inSettings(() => app.list('Engine').selectOption('hashlife'));
  await app.reload();
  await expect(page.locator('#setup')).toContainText('HashLife engine');
  await app.click('Settings');
  await app.list('Edges').selectOption('wrap');
  const offered = app.list('Engine').locator('option:enabled');
  await expect(offered).toHaveText(['Automatic', 'Naive', 'Dense', 'Tiles', 'HashLife']);
  for (const side of ['Width', 'Height']) {
    await app.field(side).fill('1000000');
    await app.field(side).press('Enter');
  }
  await expect(offered).toHaveText(['Automatic', 'Naive', 'Tiles', 'HashLife']);
});

test('a race names its board, leaves it as it is, and goes with it', async ({ app, page }) => {
  const rows = page.getByRole('list', { name: 'Speed of each engine' }).getByRole('listitem');
  await app.click('Patterns', 'Open Glider', 'Compare engines');
  await app.expectText('To be raced: Glider, from generation 0.');
  await app.field('Generations to race').fill('1e30');
  await app.click('Race');
  await expect(app.dialog.getByRole('progressbar')).toBeVisible();
  await app.click('Cancel');
  await expect(app.dialog.getByRole('progressbar')).toBeHidden();

  await app.field('Generations to race').fill('100');
  await app.click('Race');
  await app.expectText('gave the same cells');
  await app.expectText('Raced: Glider from generation 0, population 5, in Life on the infinite plane.');
  await expect(rows.locator('strong')).toHaveText(['Naive', 'Dense', 'Tiles', 'HashLife', 'Automatic']);
  await expect(
    rows
      .filter({ hasText: /Fastest ·/ })
      .first()
      .locator('.bar'),
  ).toBeVisible();
  await expect(rows.last()).toContainText('It can beat both');
  await app.expectCounts(0, 5);

  await app.click('Close');
  await app.inSettings(() => app.list('Edges').selectOption('wrap'));
  await app.click('Compare engines');
  await expect(rows).toHaveCount(0);
  await app.click('Race');
  await expect(rows.locator('strong')).toHaveText(['Naive', 'Dense', 'Tiles', 'HashLife', 'Automatic']);
  await expect(rows.last()).toContainText('skips whole cycles');
});

test('a race of 1e12 ends in a chart, whatever the rates', async ({ glider: app, page }) => {
  const spell = async () => [1e15 + 0.5, 9.9e14, Infinity].map((await import('./numbers.js')).perSecond);
  expect(await page.evaluate(spell)).toEqual(['1.00×10¹⁵/s', '990T/s', '1.7×10³⁰⁸/s']);
  await app.click('Compare engines');
  await app.field('Generations to race').fill('1e12');
  await app.click('Race');
  await expect(app.dialog.getByText(/^Fastest/).first()).toBeVisible({ timeout: 30_000 });
});

test('a count is switched within the rule, or is off with a reason', async ({ glider: app, page }) => {
  const two = page.getByRole('group', { name: 'Survives' }).getByRole('checkbox', { name: '2' });
  await app.click('Settings');
  for (const [rule, note, changed] of [
    ['B2/S34H', 'a cell has 6 neighbours', 'B2/S234H'],
    ['tlife', 'only for some places', 'B3/S234q'],
    ["Brian's Brain", '', '2/2/3'],
    ['WireWorld', 'These are off'],
  ]) {
    await app.field('Rule as text').fill(rule);
    await app.press('Enter');
    await expect(page.locator('#counts-note')).toHaveText(note ? new RegExp(note) : '');
    if (!changed) continue;
    await two.click();
    await expect(app.field('Rule as text')).toHaveValue(changed);
  }
  await expect(two).toBeDisabled();
});

test("a lesson runs in Life, and leads back to the user's rule", async ({ app, page }) => {
  await app.paste('x = 2, y = 1, rule = Seeds\n2o!');
  await app.click('Learn', 'Try it: Too lonely', 'Learn', 'Try it: Birth');
  await expect(page.locator('#reason')).toContainText('born');
  await app.click('Go back');
  await expect(page.locator('#setup')).toContainText('Seeds');
  await app.expectCells('2o!');
});

test('Randomize with a bad percentage leaves the board', async ({ glider: app }) => {
  for (const text of ['150', '']) {
    await app.field('Random fill percentage').fill(text);
    await app.click('Randomize');
    await expect(app.alert).toContainText('from 0 to 100');
  }
  await app.expectCells('bo$2bo$3o!');
});

for (const theme of ['age', 'trails']) {
  test(`a picture in the theme ${theme} has the colours of the screen`, async ({ app, page }) => {
    await app.paste(R_PENTOMINO);
    await app.inSettings(() => app.list('Theme').selectOption(theme));
    await app.goTo(40);
    const colourCount = (canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    };
    await expect.poll(() => page.locator('#board').evaluate(colourCount)).toBeGreaterThan(4);
    expect(new Set(String(await app.download('SVG')).match(/#[\da-f]{6}/g)).size).toBeGreaterThan(4);
  });
}

test('a board of marks has a thumbnail', async ({ app }) => {
  await app.paste('x = 4, y = 1, rule = LifeHistory\nD.BD!');
  await app.click('My boards', 'Add this board');
  await expect(app.dialog.getByRole('listitem').locator('svg').first().locator('path')).toHaveCount(2);
});
