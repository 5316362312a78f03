// Splits a version as someone typed it. internal/upgrade/typed.go splits alike,
// and the tests compare the two.

/**
 * @typedef {object} Typed
 * @property {number[]} numbers
 * @property {string[]} suffix "-rc10" is ["rc", "10"]
 * @property {string[]} build after "+", or the space that it becomes in an address
 *
 * @typedef {Record<string, number>} Stages
 */

/**
 * @param {string} name
 * @returns {Typed}
 */
export function split(name) {
  const parts = /^v?(\d{4}-\d\d-\d\d|\d{1,12}(?:\.\d{1,12})*)?([^+ ]*)(.*)$/s.exec(name.toLowerCase()) ?? [];
  const [numbers, suffix, build] = [1, 2, 3].map((i) => parts[i]?.match(/[a-z]+|\d+/g) ?? []);
  return { numbers: numbers.map(Number), suffix, build };
}

/** @param {Typed} typed */
function keyOf({ numbers, suffix, build }) {
  const dotted = numbers.join(".");
  return [suffix[0] === "x" ? dotted : dotted.replace(/(\.0)+$/, ""), ...suffix, ...build].join("-");
}

/**
 * Returns the key, and then those that are left as a vendor's additions are cut off.
 * @param {Typed} typed
 * @param {Stages} stages
 */
export function keysOf(typed, stages) {
  const { numbers, suffix, build } = typed;
  const keys = [keyOf(typed)];
  if (numbers.length === 0 || suffix[0] === "x") return keys;
  const kept = Object.hasOwn(stages, suffix[0]) ? Math.min(2, suffix.length) : 0;
  for (let n = suffix.length - (build.length > 0 ? 0 : 1); n >= kept; n--) {
    keys.push(keyOf({ numbers, suffix: suffix.slice(0, n), build: [] }));
  }
  return keys;
}

/**
 * Returns four numbers, the stage, and the stage's number.
 * @param {Typed} typed
 * @param {Stages} stages
 */
export function placeOf({ numbers, suffix: [stage, number] }, stages) {
  const FINAL = 100;
  const start = [...numbers, 0, 0, 0, 0].slice(0, 4);
  if (!Object.hasOwn(stages, stage)) return [...start, FINAL, 0];
  return [...start, stages[stage], /^\d{1,12}$/.test(number) ? Number(number) : 0];
}
