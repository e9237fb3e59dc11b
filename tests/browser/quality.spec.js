import AxeBuilder from '@axe-core/playwright';
import { PHONE, expect, test } from './app.js';

/** @param {import('@playwright/test').Page} page */
async function expectAccessible(page, within = 'html') {
  // The page has no frames, so axe needs no second page to merge their results in.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(within).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
}

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing in the ${colorScheme} page or its dialogs`, async ({ drawn: app, page }) => {
    await page.emulateMedia({ colorScheme });
    await app.press('l', 'Control+a');
    await app.paste('x = 1, y = 1\n?');
    await expect(app.alert).toBeVisible();
    await expectAccessible(page);
    for (const name of ['Patterns', 'My boards', 'Learn', 'Settings', 'Help', 'Go to generation', 'File']) {
      await app.press('Escape');
      await app.click(name);
      await expectAccessible(page, 'dialog[open]');
    }
    await page.getByRole('button', { name: 'Enter pattern text' }).click();
    await expectAccessible(page, 'dialog[open]');
    await app.field('Pattern text').fill('999o!');
    await app.click('Load');
    await app.expectText('does not fit');
    await expectAccessible(page, 'dialog[open]');
  });
}

test('a glider is drawn and played with the keyboard alone', async ({ app }) => {
  await app.press('N', 'c', 't', 'ArrowRight', 'ArrowDown', 't', 'ArrowDown', 't', 'ArrowLeft', 't', 'ArrowLeft', 't');
  await app.expectCounts(0, 5);
  await app.button('Reset').focus();
  await app.press('Tab', 'Tab', 'Tab', 'Tab', 'Enter', 'Space', 'Enter', 'Enter');
  await expect(app.button('Step')).toBeFocused();
  await app.expectCounts(4, 5);
  await app.press('g');
  await app.page.keyboard.type('1e2\n');
  await app.expectCounts(100, 5);
  await app.press('?');
  await expect(app.dialog).toContainText('Keep fittingShift+F');
  await app.press('N', 'Escape');
  await app.expectCells('bo$2bo$3o!');
});

test('a paused page asks for no timer, animation or frame', async ({ app, page }) => {
  const wakings = await page.evaluate(async () => {
    const pause = () => new Promise((resolve) => (AbortSignal.timeout(400).onabort = resolve));
    await pause();
    let count = 0;
    window.requestAnimationFrame = window.setTimeout = window.setInterval = () => ++count;
    await pause();
    return count + document.getAnimations().length;
  });
  expect(wakings).toBe(0);
  await expect(app.generation).toHaveText('0');
});

test('the header has room for its title and its graph at every width', async ({ app, page }) => {
  for (const width of [360, 390, 761, 800, 941, 1241]) {
    await page.setViewportSize({ width, height: 800 });
    expect(await page.locator('h1').evaluate((title) => title.scrollWidth - title.clientWidth), `${width}`).toBe(0);
    expect((await page.locator('#graph').boundingBox()).width, `${width}`).toBeGreaterThan(30);
    await expect(app.button('Help')).toBeInViewport({ ratio: 0.99 });
  }
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('everything is in reach, and the board is sharp', async ({ app, page }) => {
    for (const button of await page.getByRole('button').all()) await expect(button).toBeInViewport({ ratio: 0.99 });
    const { width, height } = await app.board.boundingBox();
    expect(height).toBeGreaterThan(PHONE.viewport.height / 2);
    await expect(app.board).toHaveJSProperty('width', width * PHONE.deviceScaleFactor);
    await expectAccessible(page);
  });

  test('one finger draws, and two zoom without drawing', async ({ blank: app, page, context }) => {
    const { at, side } = await app.grid();
    const screen = await context.newCDPSession(page);
    const touch = (type, ...points) =>
      screen.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await page.touchscreen.tap(...at(0, -8));
    await touch('touchStart', at(-5, 8));
    await touch('touchMove', at(4, 8));
    await touch('touchEnd');
    await expect(app.population).toHaveText('11');
    await touch('touchStart', at(-4, 0));
    await expect(app.population).toHaveText('12');
    await touch('touchStart', at(-4, 0), at(4, 0));
    await touch('touchMove', at(-8, 0), at(8, 0));
    await touch('touchEnd');
    await expect(app.population).toHaveText('11');
    expect((await app.grid()).side).toBeCloseTo(2 * side, 0);
    await app.button('Step').tap();
    await app.expectCounts(1, 24);
  });
});
