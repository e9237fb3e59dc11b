// Tests running, stepping and jumping, and the settings of the board and the rule.

import { GLIDER, expect, test } from './app.js';

test('it opens paused on a half-full wrapping board, which runs, stops and resets', async ({ app }) => {
  await app.expectText(/Wrap around · \w+ engine/);
  await expect(app.percent).toHaveText(/^(4[7-9]|5[0-2])\.\d%$/);
  const population = await app.population.textContent();
  await app.click('Start');
  await app.expectText(/Running at \d+\/s/);
  await expect(app.page.getByRole('img', { name: 'Graph' })).toContainText(/between .+ cells/);
  await app.click('Stop');
  await expect(app.button('Start')).toBeEnabled();
  const reached = Number(await app.generation.textContent());
  await app.click('Back');
  await expect(app.generation).toHaveText(String(reached - 1));
  await app.click('Reset');
  await app.expectCounts(0, population);
  await app.field('Random fill percentage').fill('10');
  await app.click('Randomize');
  await expect(app.percent).toHaveText(/^([89]|1[01])\.\d%$/);
});

test('Step and Back follow the T-tetromino, and keys still play after a click', async ({ app }) => {
  await app.paste('3o$bo!');
  await app.click('Step', 'Step');
  await app.expectCounts(2, 6);
  await app.click('Back');
  await app.expectCounts(1, 7);
  await app.press('Space', 'Space', 'Space', 'Space', 'b');
  await app.expectCounts(4, 8);
});

test('the speed runs from one in eight seconds to Max, and doubles past the slider', async ({ glider: app }) => {
  const speed = app.page.getByRole('slider', { name: 'Speed' });
  for (const [key, shown] of [
    ['Home', '1 in 8 s'],
    ['End', 'Max'],
    ['ArrowLeft', '4096/s'],
    ['+', '8192/s'],
    ['+', '16.4K/s'],
  ]) {
    await speed.press(key);
    await expect(speed).toHaveAttribute('aria-valuetext', shown);
  }
});

test('a huge generation is abbreviated, with its full value at hand', async ({ app }) => {
  for (const [generation, shown] of [
    [9_999_999n, '9,999,999'],
    [999_999_999n, '999.9M'],
    [1_000_000_000_000n, '1T'],
    [1_234_567_890_123n, '1.23T'],
    [166_666_666_666_666_666_713n, '1.66×10²⁰'],
  ]) {
    await app.click('Clear');
    await app.paste(`#CXRLE Gen=${generation}\n${GLIDER}`);
    await app.expectCounts(shown, 5);
    await expect(app.generation).toHaveAttribute('title', generation.toLocaleString('en'));
  }
});

test('a gun goes to generation 10^21', async ({ app }) => {
  await app.click('Patterns', 'Open Gosper glider gun');
  await app.goTo('1e21');
  await expect(app.population).toHaveAttribute('title', '166,666,666,666,666,666,713');
});

test('Stop cancels a long journey', async ({ app }) => {
  await app.inSettings(() => app.list('Engine').selectOption('naive'));
  await app.goTo('1e12');
  await expect(app.page.getByRole('progressbar', { name: 'Going to generation' })).toBeVisible();
  await app.click('Stop');
  await expect(app.page.getByRole('progressbar')).toBeHidden();
});

test('it stops when the board dies or freezes, and names a period', async ({ app }) => {
  await app.page.getByRole('slider', { name: 'Speed' }).press('End');
  await app.click('Patterns', 'Open Diehard', 'Start');
  await app.expectText('Everything died at generation 130.');
  await app.expectCounts(130, 0);
  await app.click('Patterns', 'Open Block', 'Start');
  await app.expectText(/^Frozen since/);
  await expect(app.button('Stop')).toBeDisabled();
  await app.click('Patterns', 'Open Pulsar', 'Start');
  await app.expectText('Repeating with period 3.');
  await expect(app.button('Stop')).toBeEnabled();
});

test('edges, size and engine change under the drawing, and a shrink can be undone', async ({ glider: app }) => {
  await app.click('Settings');
  await app.list('Edges').selectOption('dead');
  await app.list('Engine').selectOption('naive');
  await app.expectText(/Dead border · Naive engine/);
  await expect(app.population).toHaveText('5');
  await app.field('Width').fill('1');
  await app.click('Close');
  await app.expectText(/fell outside the board/);
  await app.click('Undo');
  await app.expectCells('bo$2bo$3o!');
});

test('a rule is set by preset, by toggles or as text', async ({ glider: app }) => {
  const [rule, births] = [app.field('Rule as text'), app.page.getByRole('group', { name: 'Born with' })];
  await app.click('Settings');
  await app.list('Preset').selectOption({ label: 'HighLife' });
  await expect(births.getByLabel('6')).toBeChecked();
  await expect(app.list('Preset')).toHaveAccessibleDescription(/copies itself/);
  await births.getByLabel('8').check();
  await expect(rule).toHaveValue('B368/S23');
  await rule.fill('B9/S');
  await rule.press('Enter');
  await expect(app.dialog.getByRole('alert')).toBeVisible();
  await rule.fill('B2/S:K20,20*');
  await rule.press('Enter');
  await expect(app.list('Edges')).toHaveValue('other');
  await expect(app.list('Preset')).toHaveValue('B2/S');
  await expect(app.alert).toBeHidden();
  await expect(app.population).toHaveText('5');
});

test('a gun and an eater are built, run, rewound and corrected with the mouse', async ({ blank: app }) => {
  await app.inSettings(() => app.list('Edges').selectOption('infinite'));
  const { at } = await app.grid();
  // A stamp is held by its middle cell. The gun's corner goes to (-20, -10).
  const fromCorner = (x, y) => at(x - 20, y - 10);
  await app.click('Patterns', 'Stamp Gosper glider gun');
  await app.page.mouse.click(...fromCorner(18, 4));
  await app.click('Patterns', 'Stamp Eater');
  await app.page.mouse.click(...fromCorner(32 + 2, 19 + 2));
  await app.press('Escape');
  await app.expectCounts(0, 43);
  await app.click('Start');
  await expect(app.generation).not.toHaveText('0');
  await app.click('Stop');
  for (const [generation, population] of [
    [600, 131],
    [300, 81],
  ]) {
    await app.goTo(generation);
    await app.expectCounts(generation, population);
  }
  await app.click('Reset', 'Select');
  await app.drag(fromCorner(32, 19), fromCorner(35, 22));
  await app.drag(fromCorner(33, 20), fromCorner(34, 20));
  for (const generation of [300, 600]) {
    await app.goTo(generation);
    await app.expectCounts(generation, 49);
  }
});

test('a glider flies on every grid in the menu', async ({ glider: app }) => {
  await app.click('Settings');
  const edges = await app.list('Edges').locator('option:enabled').allTextContents();
  expect(edges).toContain('Klein bottle');
  for (const [done, edge] of edges.entries()) {
    await app.list('Edges').selectOption({ label: edge });
    await app.press('Escape');
    await expect(app.page.locator('#setup')).toContainText(edge);
    await app.board.press('Space');
    await app.expectCounts(done + 1, 5);
    await app.click('Settings');
  }
});

test('a rule in Hensel notation runs', async ({ app }) => {
  await app.paste('x = 2, y = 1\n2o!');
  await app.inSettings(() => app.field('Rule as text').fill('b2-a/s12'));
  await expect(app.page.locator('#setup')).toContainText('B2-a/S12');
  // Plain B2 would give birth above and below the pair.
  await app.click('Step');
  await app.expectCounts(1, 2);
});
