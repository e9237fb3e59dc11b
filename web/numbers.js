// Writes numbers of any size short enough for the layout.

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const MOST_DIGITS = 7;
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

/**
 * Writes an integer in full, with commas between the thousands.
 * @param {string} integer
 */
export const grouped = (integer) => BigInt(integer).toLocaleString('en');

/**
 * Writes an integer in full while that is short, then as 166.6B or 1.66×10²⁰. Digits are cut, never rounded up.
 * @param {string} integer
 * @returns {string}
 */
export function abbreviated(integer) {
  if (integer.startsWith('-')) return `-${abbreviated(integer.slice(1))}`;
  if (integer.length <= MOST_DIGITS) return grouped(integer);
  const exponent = integer.length - 1;
  const suffix = ['M', 'B', 'T'][Math.floor(exponent / 3) - 2];
  const whole = (exponent % 3) + 1;
  // Three decimals would pass for a thousands group.
  if (suffix) return Number(`${integer.slice(0, whole)}.${integer.slice(whole, Math.min(whole + 2, 4))}`) + suffix;
  const power = [...String(exponent)].map((digit) => SUPERSCRIPTS[Number(digit)]).join('');
  return `${integer[0]}.${integer.slice(1, exponent < 100 ? 3 : 2)}×10${power}`;
}

/** @param {number} value */
export const rounded = (value) =>
  value < 1e15 ? COMPACT.format(value) : abbreviated(BigInt(Math.floor(Math.min(value, Number.MAX_VALUE))).toString());

/** @param {number} rate Generations a second. */
export function perSecond(rate) {
  if (rate > 0 && rate < 0.75) return `1 in ${Math.round(1 / rate)} s`;
  return `${rate < 10_000 ? Math.round(rate) : rounded(rate)}/s`;
}

/** @param {number} percent */
export function percentage(percent) {
  if (percent > 0 && percent < 0.01) return '<0.01%';
  return `${percent > 0 && percent < 1 ? Number(percent.toPrecision(2)) : percent.toFixed(1)}%`;
}

/** @param {number} bytes */
export const memorySize = (bytes) =>
  bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KB` : `${Math.round(bytes / 2 ** 20).toLocaleString('en')} MB`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
