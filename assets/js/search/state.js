// The state of a search, as a URL holds it.

/**
 * @typedef {Partial<Record<string, string[]>>} Choices the chosen values of each filter that has any
 * @typedef {{text: string, choices: Choices, newest: boolean}} State
 */

const FILTER_KEYS = [
  "product",
  "sig",
  "kind",
  "release",
  "area",
  "documentation",
  "action",
  "effect",
  "security",
];
/** Other sites add these to the links that they show. */
const TRACKING = /^utm_|clid$|^ref$/;

/**
 * @param {string} search the query string of a URL
 * @returns {State}
 */
export function readState(search) {
  const parameters = new URLSearchParams(search);
  /** @type {Choices} */
  let choices = {};
  for (const key of FILTER_KEYS) choices = choose(choices, key, parameters.getAll(key).filter(Boolean));
  const required = choices.action?.some((value) => !/^(0|false|no)$/.test(value));
  choices = choose(choices, "action", required ? ["required"] : []);
  // The compare page's address has security=1.
  if (choices.security?.includes("1")) choices = choose(choices, "security", ["fix"]);
  return { text: parameters.get("q") ?? "", choices, newest: parameters.get("sort") === "newest" };
}

/**
 * Lists the parameters of a query string that mean nothing here.
 * @param {string} search
 */
export function unknownParameters(search) {
  const keys = new Set(new URLSearchParams(search).keys());
  return [...keys].filter((key) => !["q", "sort", ...FILTER_KEYS].includes(key) && !TRACKING.test(key));
}

/**
 * Returns choices with other values for one filter.
 * @param {Choices} choices
 * @param {string} key
 * @param {string[]} values
 * @returns {Choices}
 */
export function choose(choices, key, values) {
  const { [key]: _, ...others } = choices;
  return values.length > 0 ? { ...choices, [key]: values } : others;
}

/**
 * Returns the query string, with its "?", or "" if there is nothing to hold.
 * @param {State} state
 */
export function writeState({ text, choices, newest }) {
  const parameters = new URLSearchParams(text ? { q: text } : {});
  for (const key of FILTER_KEYS) {
    for (const value of choices[key] ?? []) parameters.append(key, value);
  }
  if (newest) parameters.set("sort", "newest");
  const search = parameters.toString();
  return search && `?${search}`;
}

/** @param {Choices} choices */
export function countChoices(choices) {
  return Object.values(choices).flat().length;
}

/**
 * Resolves a path that is relative to the site's root. This script is in assets/HASH/js/search/.
 * @param {string} path
 */
export function siteURL(path) {
  return new URL(path, new URL("../../../../", import.meta.url));
}
