// This worker runs the player of the static site's page.

import { drive } from './driver.js';

/**
 * The memory allowed for the engine and the history, for each gigabyte of the device. A phone ends a tab that takes
 * much more, without a word, and a browser that will not say how much memory it has may be on a phone.
 */
const BYTES_PER_GIGABYTE = 128 << 20;
const ASSUMED_GIGABYTES = 2;
const MOST_GIGABYTES = 8;

const { deviceMemory = ASSUMED_GIGABYTES } = /** @type {{ deviceMemory?: number }} */ (navigator);
const scope = /** @type {DedicatedWorkerGlobalScope} */ (/** @type {unknown} */ (self));
drive(scope, Math.min(deviceMemory, MOST_GIGABYTES) * BYTES_PER_GIGABYTE);
