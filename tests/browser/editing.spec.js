// Tests drawing, selecting, stamping, moving the view, and the ways in which a pattern comes in.

import { GLIDER, expect, test } from './app.js';

test('a fast drag leaves no gaps, and is one step of undo', async ({ blank: app }) => {
  const { at } = await app.grid();
  await app.drag(at(-20, -5), at(19, 7));
  await expect(app.population).toHaveText('40');
  await app.page.mouse.click(...at(-20, -5));
  await expect(app.population).toHaveText('39');
  await app.press('Control+z', 'Control+z');
  await expect(app.population).toHaveText('0');
  await app.click('Redo');
  await expect(app.population).toHaveText('40');
  await app.click('Erase');
  await app.drag(at(-20, -5), at(19, 7));
  await expect(app.population).toHaveText('0');
});

test('the view pans, zooms and fits without drawing', async ({ glider: app }) => {
  const fitted = await app.grid();
  const expectCellAt = async ([x, y], point) => {
    await app.page.mouse.move(...point);
    await app.expectText(`x ${x}, y ${y}`);
  };
  await app.drag(fitted.at(0, 0), fitted.at(3, 0), 'right');
  await app.drag(fitted.at(0, 0), fitted.at(0, 2), 'middle');
  await expectCellAt([0, 0], fitted.at(3, 2));
  await app.page.mouse.wheel(0, 240);
  await expect.poll(async () => (await app.grid()).side).toBe(fitted.side / 2);
  await app.click('Fit');
  await expectCellAt([1, 1], fitted.at(1, 1));
  await app.click('Keep fitting');
  await app.goTo(400);
  await app.expectCounts(400, 5);
  await expectCellAt([100, 100], fitted.at(0, 0));
});

test('a lone cell stays visible from far away', async ({ app }) => {
  await app.paste('o!');
  await app.expectCounts(0, 1);
  await app.press(...Array(16).fill('['));
  const colours = () =>
    app.board.evaluate((canvas) => {
      const pixels = new Uint32Array(
        canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      return pixels.filter((pixel) => pixel !== pixels[0]).length;
    });
  await expect.poll(colours).toBe(3 * 3);
});

test('a selection is turned, flipped, cut, pasted and filled', async ({ glider: app, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const { at } = await app.grid();
  await app.click('Select');
  await app.drag(at(-1, -1), at(1, 1));
  await app.click('Rotate right');
  await app.expectCells('o$obo$2o!');
  await app.click('Rotate left', 'Flip left to right', 'Flip top to bottom');
  await app.expectCells('3o$o$bo!');
  await app.press('Control+x');
  await app.expectText('Cut.');
  await expect(app.population).toHaveText('0');
  await app.press('Control+v');
  await app.expectText('Click or tap to place');
  await app.page.mouse.click(...at(5, 0));
  await app.press('Escape');
  await app.expectCells('3o$o$bo!');
  await app.board.press('Control+a');
  await app.field('Random fill percentage').fill('100');
  await app.click('Fill at random');
  await expect(app.population).toHaveText('9');
  await app.click('File');
  await app.page.getByRole('button', { name: 'Copy as RLE' }).click();
  await expect.poll(() => app.page.evaluate(() => navigator.clipboard.readText())).toContain('3o$3o$3o!');
  await app.click('Close', 'Delete');
  await expect(app.population).toHaveText('0');
});

test('the gallery is searched and filtered, and a stamp shows before it lands', async ({ blank: app }) => {
  const { at } = await app.grid();
  const empty = await app.colourAt(at(10, 10));
  await app.click('Patterns');
  await app.page.getByRole('radio', { name: 'Methuselah' }).check();
  await expect(app.button('Open Acorn')).toBeVisible();
  await expect(app.button('Open Block')).toBeHidden();
  await app.page.getByRole('searchbox').pressSequentially('block commonest');
  await app.expectText('No pattern matches.');
  await app.page.getByRole('radio', { name: 'All' }).check();
  await expect(app.dialog.getByRole('listitem')).toHaveCount(1);
  await app.click('Stamp Block');
  await app.page.mouse.move(...at(10, 10));
  await expect.poll(() => app.colourAt(at(10, 10))).not.toBe(empty);
  await expect(app.population).toHaveText('0');
  await app.page.mouse.click(...at(10, 10));
  await expect(app.population).toHaveText('4');
});

test('patterns come in by drop, by file chooser and as typed text', async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], 'glider.rle'));
    return data;
  }, GLIDER);
  await page.getByRole('heading', { level: 1 }).dispatchEvent('drop', { dataTransfer });
  await app.expectCells('bo$2bo$3o!');
  await app.click('File');
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open a file' }).click();
  await (await chooser).setFiles({ name: 'blinker.cells', mimeType: 'text/plain', buffer: Buffer.from('OOO\n') });
  await app.expectCounts(0, 3);
  await expect(page.getByRole('banner')).toContainText('blinker');
  await app.click('File');
  await page.getByRole('button', { name: 'Enter pattern text' }).click();
  await page.keyboard.type('2o$2o!');
  await app.click('Load', 'Open instead');
  await app.expectCounts(0, 4);
});

test('a typed board and a picture open, and say what was assumed', async ({ blank: app, page }) => {
  await app.paste('*#*\n**#\n###');
  await expect(app.alert).toContainText(/"Live: #" or "Live: \*"$/);
  await app.paste('- x -\n- - x\nx x x');
  await app.expectText("'x' is read as live");
  expect(String(await app.download('CSV'))).toBe('0,1,0\n0,0,1\n1,1,1\n');
  await page.locator('#file').setInputFiles('tests/cases/boards/files/picture.png');
  await app.expectText('Each dark pixel is read as a live cell');
  await app.expectCounts(0, 23);
});

test('a bad paste shows its error and leaves the board alone', async ({ glider: app }) => {
  await app.paste('x = 3, y = 3\nbo$2b?o!');
  await expect(app.alert).toContainText(/line 2/i);
  await app.click('Dismiss');
  await app.expectCells('bo$2bo$3o!');
});

test('names and comments stay text', async ({ app, page }) => {
  const [name, comment] = ['<img src=x onerror=alert(1)>', '</p><script>alert(2)</script>'];
  await app.paste(`#N ${name}\n#C ${comment}${'w'.repeat(300)}\n${GLIDER}`);
  await expect(page.getByRole('banner')).toContainText(name);
  await app.click('File');
  await expect(app.dialog).toContainText(comment);
  await expect(page.locator('img[src=x], body script')).toHaveCount(0);
});

test('on the infinite plane, grid lines run between the cells', async ({ glider: app }) => {
  const { at, side } = await app.grid();
  const [x, y] = at(0, 1);
  const inside = Array.from({ length: side - 2 }, (_, pixel) => pixel + 1.5 - side / 2);
  const colours = await Promise.all(inside.map((offset) => app.colourAt([x + offset, y + offset])));
  expect(new Set(colours).size).toBe(1);
  expect(await app.colourAt([x - side / 2, y])).not.toBe(colours[0]);
});

test('a piece stays where it was aimed while the mouse goes to Place', async ({ blank: app, page }) => {
  const { at } = await app.grid();
  await app.click('Patterns', 'Stamp Block');
  await page.mouse.move(...at(-10, -10), { steps: 4 });
  await expect(page.locator('#position')).toHaveText('x -10, y -10');
  await page.waitForTimeout(300);
  const { x, y } = await app.button('Place').boundingBox();
  // The moves share one time, so that a busy machine cannot make the mouse seem to rest on the way.
  const [screen, [left, top], timestamp] = [await page.context().newCDPSession(page), at(-10, -10), Date.now() / 1000];
  for (let step = 1; step <= 10; step++) {
    const point = { x: left + ((x + 9 - left) * step) / 10, y: top + ((y + 9 - top) * step) / 10 };
    await screen.send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...point, timestamp });
  }
  await app.click('Place');
  expect(await app.rle()).toContain('Pos=-11,-11');
});

test('Fill wraps round a torus', async ({ blank: app, page }) => {
  await app.click('Settings');
  for (const side of ['Width', 'Height']) await app.field(side).fill('10');
  await app.click('Close', 'Select');
  await expect(page.locator('#setup')).toContainText('10×10');
  await app.field('Random fill percentage').fill('100');
  const { at } = await app.grid();
  await app.drag(at(3, 0), at(6, 0));
  await page.getByRole('button', { name: 'Fill' }).click();
  await app.expectCells('2o6b2o!');
});
