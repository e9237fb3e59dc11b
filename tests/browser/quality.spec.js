// Tests accessibility, play by the keyboard alone, and that a paused page is idle.

import { expect, test } from './app.js';
import { expectAccessible } from './axe.js';

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing in the ${colorScheme} page or its dialogs`, async ({ drawn: app, page }) => {
    await page.emulateMedia({ colorScheme });
    await app.click('Learn', 'Begin: Leave no trace', 'Hint', 'Identify');
    await app.press('l', 'Control+a');
    await app.paste('x = 1, y = 1\n?');
    await expect(app.alert).toBeVisible();
    await expectAccessible(page);
    const panels = [
      'Patterns',
      'My boards',
      'Learn',
      'Compare engines',
      'Settings',
      'Help',
      'Go to generation',
      'File',
    ];
    for (const name of panels) {
      await app.press('Escape');
      await app.click(name);
      await expectAccessible(page, 'dialog[open]');
    }
    await page.getByRole('button', { name: 'Enter pattern text' }).click();
    await expectAccessible(page, 'dialog[open]');
    await app.field('Pattern text').fill('x = 1, y = 1, rule = B2/S\no!');
    await app.click('Load');
    await expect(app.button('Open instead')).toBeVisible();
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
