// Drives the system's WebKitGTK, which is Safari's engine, over plain WebDriver. WebKitGTK has no headless mode, so
// each browser gets a screen of its own, and with that a clipboard of its own.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from '@playwright/test';
import { Builder, Key } from 'selenium-webdriver';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';

/** Runs in the page. WebDriver reports no errors, so they are kept where a reload leaves them. */
function noteErrors() {
  const note = (text) => (sessionStorage.testErrors = `${sessionStorage.testErrors ?? ''}${text}\0`);
  addEventListener('error', ({ message }) => note(message));
  addEventListener('unhandledrejection', ({ reason }) => note(reason));
  addEventListener('securitypolicyviolation', ({ blockedURI }) => note(`blocked ${blockedURI}`));
}

/**
 * @param {string} downloads The folder that gets what is downloaded. It is also the browser's home folder.
 * @returns {Promise<import('./tab.js').Driver>}
 */
export async function launchWebKit(downloads) {
  const url = `http://127.0.0.1:${await findFreePort()}`;
  const env = { ...process.env, HOME: downloads, XDG_CACHE_HOME: `${downloads}-cache` };
  const command = ['-a', '-s', '-screen 0 1600x1200x24', 'WebKitWebDriver', `--port=${new URL(url).port}`];
  const service = spawn('xvfb-run', command, { env, detached: true, stdio: 'ignore' });
  await once(service, 'spawn');
  const stop = () => process.kill(-service.pid);
  let browser;
  try {
    await expect(() => fetch(`${url}/status`), 'WebKitWebDriver starts').toPass({ timeout: 30_000 });
    browser = await new Builder().usingServer(url).withCapabilities({ browserName: 'MiniBrowser' }).build();
  } catch (error) {
    stop();
    throw error;
  }
  const errors = [];
  const takeErrors = () => {
    const noted = sessionStorage.testErrors ?? '';
    sessionStorage.removeItem('testErrors');
    return noted.split('\0').slice(0, -1);
  };
  const collectErrors = async () => errors.push(...(await browser.executeScript(takeErrors)));
  const whole = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y), duration: 0 });
  return {
    async open(address) {
      if ((await browser.getCurrentUrl()).startsWith('http')) await collectErrors();
      await browser.get(address);
      await browser.executeScript(noteErrors);
    },
    async reload() {
      await browser.navigate().refresh();
      await browser.executeScript(noteErrors);
    },
    async resize(width, height) {
      const frame = await browser.executeScript(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
      await browser
        .manage()
        .window()
        .setRect({ width: width + frame[0], height: height + frame[1] });
    },
    evaluate: (script, ...args) => browser.executeScript(script, ...args),
    type: (text) => browser.actions().sendKeys(text.replace('\n', Key.RETURN)).perform(),
    drag: (from, to) => browser.actions().move(whole(from)).press().move(whole(to)).release().perform(),
    pressWithControl: (key) => browser.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform(),
    pressEscape: () => browser.actions().sendKeys(Key.ESCAPE).perform(),
    errors: () => collectErrors().then(() => errors),
    close: () => browser.quit().finally(stop),
  };
}
