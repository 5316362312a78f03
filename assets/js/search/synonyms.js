// Understands a filter's value that is none of its options, as the compare page would: "v1.27.x",
// "latest", "v1.25.3+k3s1" or "Bug fix". It is loaded only for such a value.

import { keysOf, split } from "../compare/typed.js";
import { isAmong } from "./narrow.js";
import { pageKey } from "./pages.js";

/** @import { Index } from "./shards.js" */
/** @import { Choices } from "./state.js" */

/** @typedef {{typed: string, values: string[]}} Taken A value that the reader is told the meaning of. */

/**
 * Returns the choices with each value as its filter spells it. One that means nothing stays as it is.
 * @param {Index} index
 * @param {Choices} asked
 */
export async function respell(index, asked) {
  const filters = await index.filters(Object.keys(asked));
  /** @type {Choices} */
  const choices = {};
  /** @type {Taken[]} */
  const taken = [];
  for (const [key, typedValues = []] of Object.entries(asked)) {
    const options = filters.flatMap((filter) => (filter.key === key ? filter.options : []));
    /** @param {string} typed */
    const meaning = async (typed) => {
      if (options.some(isAmong([typed]))) return [typed];
      const values = await (key === "release"
        ? releasesMeant(index, typed, asked.product)
        : optionsNamed(index, options, typed));
      if (values.length === 0) return [typed];
      if (key === "release" && !WILDCARD.test(typed)) taken.push({ typed: typed.replace(" ", "+"), values });
      return values;
    };
    choices[key] = (await Promise.all(typedValues.map(meaning))).flat();
  }
  return { choices, taken };
}

const WILDCARD = /\.[x*]$/i;

/**
 * Returns the releases, or the series, that a version stands for.
 * @param {Index} index
 * @param {string} typed
 * @param {string[]} [products]
 */
export async function releasesMeant(index, typed, products) {
  const [{ stages, latest }, filters] = await Promise.all([index.synonyms(), index.filters(["release"])]);
  if (typed.toLowerCase() === "latest") {
    const own = Object.keys(latest).filter((value) => !products || isAmong(products)({ value }));
    return [...new Set(own.map((product) => latest[product]))];
  }
  /** @param {string} label */
  const valuesOf = (label) =>
    filters.find((f) => f.key === "release" && f.label === label)?.options.map(({ value }) => value) ?? [];
  const version = split(typed.trim());
  if (WILDCARD.test(typed) && version.numbers.length > 0) {
    return valuesOf("Series").filter((name) => version.numbers.every((n, i) => n === split(name).numbers[i]));
  }
  const releases = valuesOf("Release").map((name) => ({ name, key: keysOf(split(name), stages)[0] }));
  const key = keysOf(version, stages).find((key) => releases.some((release) => release.key === key));
  return releases.flatMap((release) => (release.key === key ? release.name : []));
}

/**
 * Returns the options that have a name as their label, or as another form of their value.
 * @param {Index} index
 * @param {{value: string, label: string}[]} options
 * @param {string} typed
 */
async function optionsNamed(index, options, typed) {
  const wanted = pageKey(typed.replace(/^sig[ /-]/i, ""));
  const { sigs } = await index.synonyms();
  const forms = Object.keys(sigs).flatMap((form) => (pageKey(form) === wanted ? sigs[form] : []));
  return options
    .filter(({ value, label }) => forms.includes(value) || [value, label].map(pageKey).includes(wanted))
    .map(({ value }) => value);
}
