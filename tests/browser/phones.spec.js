// Tests the layout and the gestures on phones and tablets.

import { PHONE, expect, test } from './app.js';
import { expectAccessible } from './axe.js';

const WORDS = ['Start', 'Step', 'Back', 'Reset', 'Go to generation', 'Identify', 'Draw', 'Undo', 'Patterns', 'Learn'];
const NO_NOTCH = { top: 0, right: 0, bottom: 0, left: 0 };

/** Runs in the page. Lists what is wrong with the page's controls, or with those of the open dialog. */
function faultsOfControls({ notch, smallest }) {
  const dialog = document.querySelector('dialog[open]');
  const controls = [...(dialog ?? document).querySelectorAll('button, select, input')];
  return controls
    .filter((control) => control.offsetParent)
    .flatMap((control) => {
      const { top, right, bottom, left, width, height } = (
        control.closest('.check, .chips label') ?? control
      ).getBoundingClientRect();
      const frame = dialog?.getBoundingClientRect() ?? { top, right, bottom, left };
      const gaps = {
        top: frame.top,
        left: frame.left,
        right: innerWidth - frame.right,
        bottom: innerHeight - frame.bottom,
      };
      const faults = [
        Math.min(width, height) < smallest - 0.5 && `is ${width}x${height}`,
        Object.keys(gaps).some((side) => gaps[side] < notch[side] - 0.5) && 'is off the screen or under the notch',
        control.matches('button') && control.scrollWidth > control.clientWidth + 1 && 'is narrower than its words',
      ];
      return faults.filter(Boolean).map((fault) => `${control.textContent.trim() || control.id} ${fault}`);
    });
}

/** Runs in the page. Says whether any caption or notice lies over the explained cell or its neighbours. */
function isProbeCovered() {
  const probe = document.querySelector('#probe svg').getBoundingClientRect();
  return [...document.querySelectorAll('.caption, .notice, #measures')]
    .map((cover) => cover.getBoundingClientRect())
    .some(
      (box) => box.left < probe.right && box.right > probe.left && box.top < probe.bottom && box.bottom > probe.top,
    );
}

for (const [width, height, notch = NO_NOTCH] of [
  [320, 568],
  [568, 320],
  [360, 640],
  [640, 360],
  [740, 304],
  [390, 844, { ...NO_NOTCH, top: 47, bottom: 34 }],
  [844, 390, { ...NO_NOTCH, left: 47, right: 47, bottom: 21 }],
  [768, 1024],
]) {
  test.describe(`at ${width}x${height}`, () => {
    test.use({ ...PHONE, viewport: { width, height }, deviceScaleFactor: 1 });

    test('the board has half the screen, and every control is large, labelled and in reach', async ({ app, page }) => {
      const screen = await page.context().newCDPSession(page);
      await screen.send('Emulation.setSafeAreaInsetsOverride', { insets: notch });
      const expectControls = async () =>
        expect(await page.evaluate(faultsOfControls, { notch, smallest: 40 })).toEqual([]);
      const expectRoom = async (sign) => {
        await expect(sign).toBeVisible();
        const board = await app.board.boundingBox();
        expect(board.width * board.height).toBeGreaterThanOrEqual((width * height) / 2);
        await expectControls();
      };
      await expectRoom(app.board);
      for (const words of WORDS)
        expect((await app.button(words).getByText(words).boundingBox()).width).toBeGreaterThan(20);

      await app.click('Learn', 'Try it: Too crowded');
      await expectRoom(page.getByText('too many, so it dies'));
      await expect.poll(() => page.evaluate(isProbeCovered)).toBe(false);
      await app.click('Learn', 'Begin: Stop the stream');
      await expectRoom(app.button('Check'));
      await app.click('Patterns', 'Stamp Eater');
      await expectRoom(app.button('Place'));
      await app.click('Done', 'Identify');
      await expectRoom(page.getByText('A gun of period 30'));
      await app.click('Close the answer', 'Leave the challenge', 'Select', 'Select all');
      await expectRoom(app.button('Deselect'));

      await app.click('Settings');
      await expectControls();
      const [line, sheet] = await Promise.all([page.locator('#setup'), app.dialog].map((box) => box.boundingBox()));
      const isApart = (at, size) => line[at] + line[size] <= sheet[at] || sheet[at] + sheet[size] <= line[at];
      expect(isApart('x', 'width') || isApart('y', 'height'), 'Settings leaves its effect in sight').toBe(true);
      await app.click('Close', 'Menu');
      await expectControls();
    });
  });
}

for (const [width, height] of [
  [360, 640],
  [390, 664],
  [667, 375],
]) {
  test.describe(`at ${width}x${height}`, () => {
    test.use({ ...PHONE, viewport: { width, height }, deviceScaleFactor: 1 });

    test("an answer leaves a selection's bar in reach, and no name is cut", async ({ glider: app, page }) => {
      await app.click('Select', 'Select all', 'Identify');
      for (const words of ['Figures', 'Deselect']) await expect(app.button(words)).toBeInViewport({ ratio: 1 });
      const board = await app.board.boundingBox();
      expect(board.width * board.height).toBeGreaterThanOrEqual((width * height) / 2);
      await app.click('Deselect', 'Identify', 'Patterns', 'Stamp Eater');
      for (const words of ['Figures', 'Place']) await expect(app.button(words)).toBeInViewport({ ratio: 1 });
      expect(await page.evaluate(faultsOfControls, { notch: NO_NOTCH, smallest: 40 })).toEqual([]);

      const cutNames = (selector) =>
        page.locator(selector).evaluateAll((names) => {
          for (const name of names) name.style.overflowWrap = 'normal';
          const isCut = (name) =>
            name.scrollWidth > name.clientWidth + 1 || name.getBoundingClientRect().right > innerWidth;
          return names.filter(isCut).map((name) => name.textContent);
        });
      for (const rule of ['WireWorld', 'LifeHistory']) {
        await app.click('Clear');
        await app.paste(`x = 1, y = 1, rule = ${rule}\nC!`);
        await page.getByRole('radio').nth(2).check();
        expect(await cutNames('#state-name, #state-list')).toEqual([]);
      }
      await app.click('Discover', /^Search soups/, 'Search');
      await expect(page.locator('.finds strong').nth(8)).toBeAttached();
      expect(await cutNames('.finds button')).toEqual([]);
      for (const list of ['Rule of the soups', 'Symmetry'].map((name) => app.list(name))) {
        const { width: given } = await list.boundingBox();
        await list.evaluate((select) => (select.style.width = 'max-content'));
        expect(given).toBeGreaterThanOrEqual((await list.boundingBox()).width - 1);
      }
    });
  });
}

test('between a phone and a desktop, nothing overflows and the header keeps its graph', async ({ app, page }) => {
  await app.click('Select', 'Select all');
  for (const width of [761, 800, 941, 1280]) {
    await page.setViewportSize({ width, height: 600 });
    expect(await page.locator('h1').evaluate((title) => title.scrollWidth - title.clientWidth), `${width}`).toBe(0);
    expect((await page.locator('#graph').boundingBox()).width, `${width}`).toBeGreaterThan(30);
    expect(await page.evaluate(faultsOfControls, { notch: NO_NOTCH, smallest: 28 }), `${width}`).toEqual([]);
  }
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the board is sharp, and the panels suit a finger', async ({ drawn: app, page }) => {
    await expect(app.board).toHaveJSProperty('width', PHONE.viewport.width * PHONE.deviceScaleFactor);
    await expectAccessible(page);
    for (const panel of ['Menu', 'Exact counts', 'My boards', 'Learn', 'File', 'Compare engines', 'Help']) {
      await app.click(panel);
      if (panel === 'My boards') await expect(app.button('Open Drawing')).toBeVisible();
      expect(await page.evaluate(faultsOfControls, { notch: NO_NOTCH, smallest: 40 }), panel).toEqual([]);
      await expectAccessible(page, 'dialog[open]');
      await app.click('Close');
    }
    await app.click('Help');
    await expect(app.dialog.getByText('Pinch', { exact: true }).locator('svg')).toBeVisible();
    await expect(app.dialog.getByText('Ctrl+Z')).toBeHidden();
  });

  test('the menu lends its controls, and a tap on the counts gives their digits', async ({ glider: app, page }) => {
    await app.click('Teaching view');
    await app.expectText('Tap a cell');
    await app.click('Menu');
    await expect(app.button('Teaching view')).toHaveAttribute('aria-pressed', 'true');
    await page.setViewportSize({ width: 1440, height: 900 });
    await app.click('Close');
    await expect(page.getByRole('navigation').getByRole('button', { name: 'Help' })).toBeVisible();
    await app.goTo('1e12');
    await expect(app.generation).toHaveText('1T');
    await app.button('Exact counts').tap();
    await expect(app.dialog).toContainText('Generation1,000,000,000,000');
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
