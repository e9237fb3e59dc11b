// Tests <gol-viewer> on a page of another origin, with the site on a host that sends no CORS headers.

import { App, GLIDER, PHONE, expect, test } from './app.js';
import { expectAccessible } from './axe.js';
import { postWith, withBlog } from './blog.js';
import { scripted, watchDrawnText } from './scripts.js';

const counts = (viewer) => viewer.getByText(/^Generation/);
const generationOf = async (viewer) =>
  Number((await counts(viewer).textContent()).match(/[\d,]+/)[0].replaceAll(',', ''));
const button = (viewer, name) => viewer.getByRole('button', { name });
const pictureOf = (viewer) => viewer.locator('canvas').evaluate((canvas) => canvas.toDataURL());

test('a viewer plays, steps, resets, zooms and opens in gol', async ({ page, context, baseURL }) => {
  const body = `<gol-viewer speed="60">
      .O.
      ..O
      OOO
    </gol-viewer>`;
  await withBlog({ '/': postWith(baseURL, body) }, async (url) => {
    await page.goto(url);
    const viewer = page.locator('gol-viewer');
    await expect(counts(viewer)).toHaveText('Generation 0 · Population 5');
    const first = await pictureOf(viewer);
    await button(viewer, 'Zoom out').click();
    await expect.poll(async () => (await pictureOf(viewer)) === first).toBe(false);
    await button(viewer, 'Play').click();
    await expect.poll(() => generationOf(viewer)).toBeGreaterThan(20);
    await button(viewer, 'Pause').click();
    await button(viewer, 'Reset').click();
    await expect.poll(async () => (await pictureOf(viewer)) === first).toBe(true);
    await expectAccessible(page);

    const link = viewer.getByRole('link', { name: 'Open in gol' });
    const before = await link.getAttribute('href');
    await button(viewer, 'Step').click();
    await expect(link).not.toHaveAttribute('href', before);
    const [tab] = await Promise.all([context.waitForEvent('page'), link.click()]);
    await new App(tab).expectCounts(1, 5);
  });
});

test('a viewer follows a pattern that outgrows it, and replays one that has died', async ({ page, baseURL }) => {
  const body =
    '<gol-viewer speed="100">b2o$2o$bo!</gol-viewer><gol-viewer autoplay speed="60">6bo$2o$bo3b3o!</gol-viewer>';
  await withBlog({ '/': postWith(baseURL, body) }, async (url) => {
    await page.goto(url);
    const [growing, dying] = await page.locator('gol-viewer').all();
    // Notes the size at which the cells are drawn.
    await page.evaluate(() => {
      const { drawImage } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.drawImage = function (small, x, y, width, height) {
        this.canvas.dataset.cell = width / small.width;
        drawImage.call(this, small, x, y, width, height);
      };
    });
    await expect(counts(growing)).toBeVisible();
    await button(growing, 'Play').click();
    await expect(growing.locator('canvas')).toHaveAttribute('data-cell', /^[1-4](\.|$)/);
    await expect(counts(dying)).toHaveText('Generation 130 · Population 0');
    await button(dying, 'Play').click();
    await expect(button(dying, 'Pause')).toBeVisible();
  });
});

test('twenty share one worker, rest while off screen, and store nothing', async ({ page, context, baseURL }) => {
  await withBlog({ '/': postWith(baseURL, `<gol-viewer autoplay>${GLIDER}</gol-viewer>`.repeat(20)) }, async (url) => {
    await page.goto(url);
    const viewers = await page.locator('gol-viewer').all();
    await expect(counts(viewers[19])).toHaveCount(0);
    for (const viewer of viewers) {
      await viewer.scrollIntoViewIfNeeded();
      await expect.poll(() => generationOf(viewer), { intervals: [20] }).toBeGreaterThan(0);
    }
    await expect(button(viewers[0], 'Play')).toHaveCount(1);
    expect(page.workers()).toHaveLength(1);

    await page.evaluate(() => {
      document.body.style.paddingBottom = '200vh';
      scrollTo(0, document.body.scrollHeight);
    });
    await expect(page.getByRole('button', { name: 'Pause' })).toHaveCount(0);
    const turns = await page.workers()[0].evaluate(async () => {
      const [{ Player }, pause] = [await import('./gol.js'), () => new Promise((resolve) => setTimeout(resolve, 400))];
      await pause();
      let count = 0;
      const { tick } = Player.prototype;
      Player.prototype.tick = function () {
        count++;
        return tick.call(this);
      };
      await pause();
      return count;
    });
    expect(turns).toBe(0);
    await viewers[0].scrollIntoViewIfNeeded();
    await expect(button(viewers[0], 'Pause')).toBeVisible();

    expect(await context.storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
    expect(context.serviceWorkers()).toEqual([]);
  });
});

test('attributes choose the file, the look and the controls, and no style gets in or out', async ({
  page,
  baseURL,
}) => {
  const body = `<style>body { font-size: 40px; text-transform: uppercase } button, canvas, p { display: none }</style>
    <gol-viewer src="row.rle" theme="trails dark" controls="step counts"></gol-viewer><a href="/">Home</a>`;
  await withBlog({ '/': postWith(baseURL, body), '/row.rle': '7o!', '/block.cells': 'OO\nOO' }, async (url) => {
    await page.goto(url);
    const viewer = page.locator('gol-viewer');
    await expect(counts(viewer)).toHaveText('Generation 0 · Population 7');
    await expect(viewer.getByRole('button')).toHaveText(['Step']);
    await expect(counts(viewer)).toHaveCSS('text-transform', 'none');
    await expect(counts(viewer)).toHaveCSS('color', 'rgb(230, 235, 240)');
    await expect(page.getByRole('link')).toHaveCSS('display', 'inline');
    await viewer.evaluate((viewer) => viewer.setAttribute('src', 'block.cells'));
    await expect(counts(viewer)).toHaveText('Generation 0 · Population 4');
  });
});

test.describe('when something is wrong', () => {
  test.use({ expectedErrors: /404/ });

  test('that viewer names the cause, and the others play', async ({ page, baseURL }) => {
    const body = `<style>gol-viewer { height: 120px }</style><gol-viewer src="gone.rle"></gol-viewer>
      <gol-viewer>x = 3, y = 1\n3o?&lt;b>!</gol-viewer> <gol-viewer speed="fast">3o!</gol-viewer>
      <gol-viewer></gol-viewer> <gol-viewer autoplay>3o!</gol-viewer>`;
    await withBlog({ '/': postWith(baseURL, body) }, async (url) => {
      await page.goto(url);
      await expect(page.getByRole('status')).toHaveText([
        'Cannot load gone.rle: the server answered 404.',
        /^Line 2: /,
        'The speed attribute takes generations a second or max, but not "fast".',
        /has no pattern/,
        '',
      ]);
      await expect.poll(() => generationOf(page.locator('gol-viewer').last())).toBeGreaterThan(2);
    });
  });
});

test("Share offers a snippet that plays, in which a stranger's text stays text", async ({ app, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.paste(`#N </gol-viewer><h2>Mine &amp; yours\n${GLIDER}`);
  await app.click('Share', 'Embed in a page', 'Copy');
  await app.expectText('Copied.');
  const snippet = await page.evaluate(() => navigator.clipboard.readText());
  await withBlog({ '/': `<!doctype html>${snippet}${snippet}` }, async (url) => {
    await page.goto(url);
    await expect(page.getByRole('img', { name: '</gol-viewer><h2>Mine &amp; yours' })).toHaveCount(2);
    await expect(page.getByRole('button', { name: 'Pause' })).toHaveCount(2);
    expect(page.workers()).toHaveLength(1);
  });
});

test('Open in gol gives the generation on show, though the board runs or is too large for a link', async ({
  page,
  context,
  baseURL,
}) => {
  // Seeds turns a few cells into a soup that grows for ever.
  const body = '<gol-viewer autoplay speed="400">x = 5, y = 3, rule = B2/S\n2obo$bo2bo$o2b2o!</gol-viewer>';
  await withBlog({ '/': postWith(baseURL, body) }, async (url) => {
    await page.goto(url);
    const viewer = page.locator('gol-viewer');
    const link = viewer.getByRole('link', { name: 'Open in gol' });
    await expect(link).toHaveAttribute('href', /#generation=\d{3,}&gol3=/);
    await expect.poll(() => generationOf(viewer)).toBeGreaterThan(500);
    await button(viewer, 'Pause').click();
    await expect(button(viewer, 'Play')).toBeVisible();
    await expect(link).toHaveAttribute('href', /#generation=/);
    const shown = (await counts(viewer).textContent()).match(/[\d,]+/g);
    const [tab] = await Promise.all([context.waitForEvent('page'), link.click()]);
    await new App(tab).expectCounts(...shown);
  });
});

test("lines that a blog's editor has ended with tags are read as lines", async ({ page, baseURL }) => {
  const texts = [
    '.O.<br>..O<br>OOO',
    '#N Glider<br />\nx = 3, y = 3<br />\nbo$2bo$3o!',
    '<p>.O.</p>\n<p>..O</p><p>OOO</p>',
  ];
  const body = texts.map((text) => `<gol-viewer style="height: 200px">${text}</gol-viewer>`).join('');
  await withBlog({ '/': postWith(baseURL, body) }, async (url) => {
    await page.goto(url);
    const viewers = await page.locator('gol-viewer').all();
    for (const viewer of viewers) await expect(counts(viewer)).toHaveText('Generation 0 · Population 5');
    expect(new Set(await Promise.all(viewers.map(pictureOf))).size).toBe(1);
  });
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a thumb that scrolls past leaves the view as it is', async ({ page, context, baseURL }) => {
    const body = `<meta name="viewport" content="width=device-width"><gol-viewer>${GLIDER}</gol-viewer>`;
    await withBlog({ '/': postWith(baseURL, body) }, async (url) => {
      await page.goto(url);
      const [viewer, screen] = [page.locator('gol-viewer'), await context.newCDPSession(page)];
      const swipe = async (...points) => {
        for (const [place, [x, y]] of points.entries()) {
          await screen.send('Input.dispatchTouchEvent', {
            type: place ? 'touchMove' : 'touchStart',
            touchPoints: [{ x, y }],
          });
        }
        await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      };
      await expect(counts(viewer)).toBeVisible();
      const first = await pictureOf(viewer);
      await swipe([200, 300], [203, 294], [207, 280], [212, 200]);
      await page.waitForTimeout(300);
      expect(await pictureOf(viewer)).toBe(first);
      await swipe([200, 300], [230, 302], [260, 304]);
      await expect.poll(async () => (await pictureOf(viewer)) === first).toBe(false);
    });
  });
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
