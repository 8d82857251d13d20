// Numbers, as the site spells them.

/**
 * Puts commas between the thousands. The first use of toLocaleString takes longer than a frame.
 * @param {number} number A whole one.
 */
export const grouped = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

/** @type {(count: number, one: string, several?: string) => string} As in "1 byte" and "1,024 bytes". */
export const counted = (count, one, several = `${one}s`) => `${grouped(count)} ${count === 1 ? one : several}`;
