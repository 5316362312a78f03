// Applies filters: OR within one, AND between them.

import { choose } from "./state.js";

/** @import { Filter, Option } from "./shards.js" */
/** @import { Choices } from "./state.js" */

/**
 * Reports whether a value from a URL names an option, however it spells case,
 * punctuation and the v of a version.
 * @param {string[]} [values]
 * @returns {(option: Pick<Option, "value">) => boolean}
 */
export function isAmong(values = []) {
  const wanted = new Set(values.map(canonical));
  return (option) => wanted.size > 0 && wanted.has(canonical(option.value));
}

/** @param {string} value */
function canonical(value) {
  return value
    .toLowerCase()
    .replace(/^v(?=\d)/, "")
    .replace(/[\s/_]+/g, "-");
}

/**
 * Keeps the ids that pass every filter.
 * @param {number[]} ids
 * @param {Filter[]} filters
 * @param {Choices} choices
 */
export function narrow(ids, filters, choices) {
  let kept = ids;
  for (const [key, values] of Object.entries(choices)) {
    const options = filters.flatMap((filter) => (filter.key === key ? filter.options : []));
    const passing = new Set(options.filter(isAmong(values)).flatMap((option) => option.documents));
    kept = kept.filter((id) => passing.has(id));
  }
  return kept;
}

/**
 * Counts the ids that each option has. A filter's own choices are set aside,
 * so the counts say what choosing one more would add.
 * @param {number[]} ids
 * @param {Filter[]} filters
 * @param {Choices} choices
 */
export function countOptions(ids, filters, choices) {
  /** @type {Map<Option, number>} */
  const counts = new Map();
  const present = new Uint8Array(ids.reduce((a, b) => Math.max(a, b), 0) + 1);
  for (const { key, options } of filters) {
    present.fill(0);
    for (const id of narrow(ids, filters, choose(choices, key, []))) present[id] = 1;
    for (const option of options) {
      let count = 0;
      for (const id of option.documents) if (id < present.length) count += present[id];
      counts.set(option, count);
    }
  }
  return counts;
}

/**
 * Lists the choices that are no option of their filter.
 * @param {Filter[]} filters
 * @param {Choices} choices
 */
export function unknownChoices(filters, choices) {
  return Object.entries(choices).flatMap(([key, values = []]) => {
    const groups = filters.filter((filter) => filter.key === key);
    const filter = groups.map(({ label }) => label).join(" or ") || key;
    const unknown = values.filter((value) => !groups.some(({ options }) => options.some(isAmong([value]))));
    return unknown.map((value) => ({ filter, value }));
  });
}
