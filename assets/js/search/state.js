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
const [ON, OFF] = [/^(1|true|yes|on)$/, /^(0|false|no)$/];
/** Other sites add these to the links that they show. */
const TRACKING = /^utm_|clid$|^ref$/;

/**
 * @param {string} search the query string of a URL
 * @returns {State}
 */
export function readState(search) {
  const parameters = new URLSearchParams(search);
  for (const value of parameters.getAll("component")) parameters.append("sig", value);
  /** @type {Choices} */
  let choices = {};
  for (const key of FILTER_KEYS) choices = choose(choices, key, parameters.getAll(key).filter(Boolean));
  // To the compare page these two are switches, which take 1 or 0.
  const switchedOn = (/** @type {string[]} */ values = []) => values.filter((value) => !OFF.test(value));
  choices = choose(choices, "action", switchedOn(choices.action).length > 0 ? ["required"] : []);
  const security = switchedOn(choices.security).map((value) => (ON.test(value) ? "fix" : value));
  choices = choose(choices, "security", security);
  return { text: parameters.get("q") ?? "", choices, newest: parameters.get("sort") === "newest" };
}

/**
 * Lists the parameters of a query string that mean nothing here.
 * @param {string} search
 */
export function unknownParameters(search) {
  const keys = new Set(new URLSearchParams(search).keys());
  const known = ["q", "sort", "component", ...FILTER_KEYS];
  return [...keys].filter((key) => !known.includes(key) && !TRACKING.test(key));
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
