// Tests that the page loads nothing from elsewhere, and that its content security policy holds.

import { expect, test } from './fixtures.js';

/** Resolves once the page has a board. */
async function open(page) {
  await page.goto('./');
  await expect(page.getByLabel('Generation', { exact: true }).first()).toHaveText('0');
}

test('the page loads nothing from elsewhere', async ({ page, baseURL }) => {
  const addresses = [];
  page.on('request', (request) => addresses.push(request.url()));
  page.on('websocket', (socket) => addresses.push(socket.url()));
  await open(page);
  await page.getByRole('button', { name: 'Step', exact: true }).click();
  const hosts = addresses.filter((address) => /^(http|ws)/.test(address)).map((address) => new URL(address).host);
  expect([...new Set(hosts)]).toEqual([new URL(baseURL).host]);
});

test.describe('the content security policy', () => {
  test.use({ expectedErrors: /Content.Security.Policy/i });

  test('blocks inline code and other origins', async ({ page, baseURL }) => {
    await page.goto('./');
    // The same server under another name is another origin.
    const elsewhere = baseURL.replace('127.0.0.1', 'localhost');
    await page.evaluate((elsewhere) => {
      window.blocked = [];
      addEventListener('securitypolicyviolation', (event) => window.blocked.push(event.effectiveDirective));
      const add = (tag, properties) => document.body.append(Object.assign(document.createElement(tag), properties));
      add('script', { textContent: 'window.hasRun = true' });
      add('style', { textContent: 'body { display: none }' });
      add('img', { src: elsewhere });
      fetch(elsewhere).catch(() => {});
    }, elsewhere);
    await expect
      .poll(() => page.evaluate(() => window.blocked.toSorted()))
      .toEqual(['connect-src', 'img-src', 'script-src-elem', 'style-src-elem']);
    expect(await page.evaluate(() => window.hasRun)).toBeUndefined();
  });
});
