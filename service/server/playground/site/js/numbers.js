// Rounding numbers, and writing them for people.

/** @type {(value: number, digits: number) => number} */
export const toDigits = (value, digits) => Number(value.toPrecision(digits));

/** @type {(value: number, decimals: number) => number} */
export const toDecimals = (value, decimals) => Number(value.toFixed(decimals));

/** A measure to four digits, or to the unit where it has more. */
export const figure = (/** @type {number} */ value) =>
  value.toLocaleString("en", Math.abs(value) < 1000 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 0 });
