// Tests moving through a run by the time bar.

import { PHONE, expect, test as base } from './app.js';

const test = base.extend({
  /** The time bar of an R-pentomino that has run for 2,000 generations. */
  bar: async ({ app, page }, use) => {
    await app.paste('b2o$2o$bo!');
    await app.goTo(2000);
    await expect(page.locator('#graph .settles')).toHaveAttribute('d', /^M55\.1/);
    await use(page.getByRole('slider', { name: 'Time bar', exact: true }));
  },
});

/** Returns the point at a share of the way along a graph. */
async function along(page, share, graph = '#graph') {
  const { x, y, width, height } = await page.locator(graph).boundingBox();
  return [x + share * width, y + height / 2];
}

test('a drag moves through the run, which stays whole, and snaps to where it settles', async ({ app, page, bar }) => {
  await app.drag(await along(page, 0.9), await along(page, -0.2));
  await app.expectCounts(0, 5);
  await expect(bar).toHaveAttribute('aria-valuemax', '2000');
  await app.drag(await along(page, 0.1), await along(page, 0.555));
  await app.expectCounts('1,103', 116);
  await expect(bar).toHaveAttribute('aria-valuetext', 'Generation 1,103 of 2,000, settles here');
});

test('the keys step along it, and stop at an edit', async ({ app, page, bar }) => {
  await bar.press('Home');
  await app.press('ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft');
  await app.expectCounts(2, 7);
  await app.board.press('t');
  await expect(bar).toHaveAttribute('aria-valuemax', '2');
  await app.goTo(100);
  await expect(page.locator('#graph .edits')).toHaveAttribute('d', /^M2\.00 /);
  await bar.press('Home');
  await bar.press('PageUp');
  await expect(bar).toHaveAttribute('aria-valuetext', 'Generation 2 of 100, edited here');
  await app.press('End', 'ArrowRight');
  await expect(app.generation).toHaveText('100');
});

test('it pauses a run', async ({ glider: app, page }) => {
  await app.click('Start');
  await expect(app.generation).toHaveText(/\d\d/);
  await app.drag(await along(page, 0.5), await along(page, -0.1));
  await app.expectCounts(0, 5);
  await expect(app.button('Stop')).toHaveAttribute('aria-disabled', 'true');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a finger drags along the small graph and the large one', async ({ app, page, context, bar }) => {
    const screen = await context.newCDPSession(page);
    const touch = (type, ...points) =>
      screen.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    for (const [graph, end, generation] of [
      ['#graph', -0.1, '0'],
      ['#large-graph', 0.55, '1103'],
    ]) {
      await touch('touchStart', await along(page, 0.9, graph));
      await touch('touchMove', await along(page, end, graph));
      await touch('touchEnd');
      await expect(page.locator('#time-bar [role=slider]')).toHaveAttribute('aria-valuenow', generation);
      if (graph === '#graph') {
        expect((await bar.boundingBox()).height).toBeGreaterThanOrEqual(40);
        await app.click('Exact counts');
      }
    }
  });
});
