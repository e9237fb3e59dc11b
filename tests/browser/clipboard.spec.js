// Tests what other browsers ask of copying, sharing and downloading, with stand-ins in Chromium.

import { CLIPBOARD, PHONE, expect, test } from './app.js';

test('Share and Copy reach the clipboard within the gesture, as Safari demands', async ({ glider: app, page }) => {
  await page.evaluate(() => {
    navigator.clipboard.write = async ([item]) => {
      if (!['click', 'keydown'].includes(window.event?.type)) throw new DOMException('Too late', 'NotAllowedError');
      window.copied = await (await item.getType('text/plain')).text();
    };
  });
  const copied = () => expect.poll(() => page.evaluate(() => window.copied));
  await app.click('Share');
  await copied().toContain('#gol3=');
  await app.press('C');
  await copied().toContain('bo$2bo$3o!');
  await app.press('>', 'Control+a');
  await app.click('Cut');
  await copied().toContain('o$obo$2o!');
});

test('without a clipboard, a dialog says what it holds', async ({ glider: app, page }) => {
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await app.click('Share');
  await expect(page.getByRole('textbox', { name: 'Copy the link' })).toHaveValue(/#gol3=/);
  await app.press('Escape');
  await app.board.press('C');
  await expect(page.getByRole('textbox', { name: 'Copy the pattern' })).toHaveValue(/bo\$2bo\$3o!/);
});

test("a download's address outlives the click", async ({ glider: app, page }) => {
  await page.evaluate(() => (URL.revokeObjectURL = () => (window.wasRevoked = true)));
  await app.expectCells('bo$2bo$3o!');
  expect(await page.evaluate(() => window.wasRevoked)).toBeUndefined();
});

test("a spreadsheet's paste is read as its text, and not as its picture", async ({ blank: app }) => {
  await app.board.evaluate((board) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', '0\t1\t0\r\n0\t0\t1\r\n1\t1\t1\r\n');
    clipboardData.items.add(new File(['\x89PNG'], 'image.png', { type: 'image/png' }));
    board.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  });
  await app.expectCells('bo$2bo$3o!');
});

test("the Paste button takes the system's clipboard, or else asks for the text", async ({
  drawn: app,
  page,
  context,
}) => {
  await app.click('Select', 'Paste');
  await expect(app.field('Pattern text')).toBeVisible();
  await context.grantPermissions(CLIPBOARD);
  await page.evaluate(() => navigator.clipboard.writeText('2o$2o!'));
  await app.click('Close', 'Paste');
  await expect(page.locator('#extent')).toHaveText('2×2');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test("Share opens the system's sheet, and declining it does nothing more", async ({ glider: app, page }) => {
    await page.evaluate(() => {
      navigator.share = async ({ url }) => {
        window.shared = url;
        throw new DOMException('Declined', 'AbortError');
      };
    });
    await app.click('Share');
    await expect.poll(() => page.evaluate(() => window.shared)).toContain('#gol3=');
    await app.click('Step');
    await app.expectCounts(1, 5);
    await expect(page.getByText('Link copied.')).toBeHidden();
  });
});
