// The page's player.

import { drive } from './driver.js';

/**
 * The allowance for the engine and the history. A phone ends a tab that takes much more, without a word, and a
 * browser that will not say how much memory it has may be on one.
 */
const BYTES_PER_GIGABYTE = 128 << 20;
const ASSUMED_GIGABYTES = 2;
const MOST_GIGABYTES = 8;

const { deviceMemory = ASSUMED_GIGABYTES } = /** @type {{ deviceMemory?: number }} */ (navigator);
const scope = /** @type {DedicatedWorkerGlobalScope} */ (/** @type {unknown} */ (self));
drive(scope, Math.min(deviceMemory, MOST_GIGABYTES) * BYTES_PER_GIGABYTE);
