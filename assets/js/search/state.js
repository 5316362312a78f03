// The state of a search, as a URL holds it.

/**
 * @typedef {Record<string, string[]>} Choices the chosen values of each filter
 * @typedef {{text: string, choices: Choices, newest: boolean}} State
 */

const FILTER_KEYS = ["sig", "kind", "release", "area", "documentation", "action"];

/**
 * @param {string} search the query string of a URL
 * @returns {State}
 */
export function readState(search) {
  const parameters = new URLSearchParams(search);
  /** @type {Choices} */
  const choices = {};
  for (const key of FILTER_KEYS) choices[key] = parameters.getAll(key).filter(Boolean);
  choices.action = choices.action.some((value) => !/^(0|false|no)$/.test(value)) ? ["required"] : [];
  return { text: parameters.get("q") ?? "", choices, newest: parameters.get("sort") === "newest" };
}

/**
 * Returns the query string, with its "?", or "" if there is nothing to hold.
 * @param {State} state
 */
export function writeState({ text, choices, newest }) {
  const parameters = new URLSearchParams(text ? { q: text } : {});
  for (const [key, values] of Object.entries(choices)) {
    for (const value of values) parameters.append(key, value);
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
 * Resolves a path that is relative to the product's root.
 * @param {string} path
 */
export function siteURL(path) {
  return new URL(path, new URL(document.documentElement.dataset.root || "./", location.href));
}
