// Measures the browser app in Chromium without a GPU. It needs the whole browser, and Linux for the CPU use in /proc.
//
//     npm ci && node benches/page.js target/release/gol

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import config from '../playwright.config.js';
import { CHROMIUMS, findProgram } from '../tests/browser/programs.js';

const SOUP = ['--size', '4096', '--random', '50'];
const ROUNDS = 5;
const RUN_MS = 2000;
const IDLE_MS = 5000;
/** The pause between rounds, which is long enough for the page to store the board after a halt. */
const SETTLE_MS = 4000;
const MS_PER_TICK = 10;

/** Runs in the page. Counts the frames that show a new generation, and the generations. */
async function watchRun(duration) {
  const output = document.getElementById('generation');
  const generation = () => Number(output.title.replaceAll(',', ''));
  const [first, began] = [generation(), performance.now()];
  let frames = 0;
  const observer = new MutationObserver(() => frames++);
  observer.observe(output, { childList: true });
  await new Promise((resolve) => setTimeout(resolve, duration));
  observer.disconnect();
  const seconds = (performance.now() - began) / 1000;
  return { frames: frames / seconds, generations: (generation() - first) / seconds };
}

/** Runs in the page. Times a click on Stop, from the input event to the frame that shows the halt. */
function watchStop(button) {
  window.stopLatency = new Promise((resolve) => {
    const onClick = ({ timeStamp }) => {
      new MutationObserver(() => resolve(performance.now() - timeStamp)).observe(button, {
        attributeFilter: ['aria-disabled'],
      });
    };
    button.addEventListener('click', onClick, { once: true });
  });
}

/** @param {number} pid */
function cpuMilliseconds(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ').slice(11);
  return (Number(user) + Number(system)) * MS_PER_TICK;
}

/** @type {(label: string, values: number[]) => void} */
function report(label, values) {
  const sorted = values.toSorted((a, b) => a - b).map((value) => value.toFixed(1));
  console.log(`${label}: median ${sorted[sorted.length >> 1]}, from ${sorted[0]} to ${sorted.at(-1)}`);
}

async function measureRuns(page) {
  const [start, stop] = ['Start', 'Stop'].map((name) => page.getByRole('button', { name, exact: true }));
  await page.getByRole('slider', { name: 'Speed' }).press('End');
  const rounds = [];
  while (rounds.length < ROUNDS) {
    await start.click();
    const run = await page.evaluate(watchRun, RUN_MS);
    await stop.evaluate(watchStop);
    await stop.click();
    rounds.push({ ...run, latency: await page.evaluate(() => window.stopLatency) });
    await sleep(SETTLE_MS);
  }
  report(
    'Frames a second',
    rounds.map(({ frames }) => frames),
  );
  report(
    'Generations a second',
    rounds.map(({ generations }) => generations),
  );
  report(
    'Stop latency in ms',
    rounds.map(({ latency }) => latency),
  );
}

async function measureIdle(browser, serverPid) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const groups = { gol: [serverPid], page: processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id) };
  const used = () => Object.values(groups).map((pids) => pids.reduce((sum, pid) => sum + cpuMilliseconds(pid), 0));
  const before = used();
  await sleep(IDLE_MS);
  used().forEach((after, index) => {
    console.log(
      `CPU when paused, ${Object.keys(groups)[index]}: ${((100 * (after - before[index])) / IDLE_MS).toFixed(1)}%`,
    );
  });
}

const gol = process.argv[2] ?? 'target/release/gol';
// The whole browser, as people have it, and not the headless shell that the tests prefer.
const executablePath = findProgram(process.env.CHROMIUM, CHROMIUMS);
const browser = await chromium.launch({ ...config.use.launchOptions, executablePath });
const server = spawn(gol, ['serve', ...SOUP, '--port', '0', '--no-open'], { stdio: ['ignore', 'pipe', 'inherit'] });
try {
  const ended = once(server, 'exit').then(() => Promise.reject(new Error(`${gol} serve ended`)));
  const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), ended]);
  const page = await browser.newPage({ viewport: config.use.viewport });
  await page.goto(line.slice(line.indexOf('http://')));
  await page.getByText('4096×4096').waitFor();
  await measureRuns(page);
  await measureIdle(browser, server.pid);
} finally {
  server.kill();
  await browser.close();
}
