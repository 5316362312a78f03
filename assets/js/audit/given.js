// What the user has given the audit. It is kept in the tab's own storage, which no request carries,
// so that it outlasts Back and Reload.

/**
 * @typedef {object} Given a file or a folder
 * @property {string} name
 * @property {string} label its name, with a number if another has that name
 * @property {FileSystemEntry | File} [entry] is gone once the page has been left
 * @property {{name: string, text?: string, skipped?: string}[]} [files] once it is read
 */

export const PASTED = "pasted";
const KEY = `audit ${location.pathname}`;

/**
 * Reports whether the page was left, and this could not be kept.
 * @param {Given} given
 */
export const isLost = ({ entry, files }) => !entry && !files;

/**
 * Returns the list with one more. Two files with one name are both kept: they may be from two folders.
 * @param {Given[]} all
 * @param {FileSystemEntry | File} entry
 * @returns {Given[]}
 */
export function withEntry(all, entry) {
  const { name } = entry;
  const lost = all.find((given) => isLost(given) && given.name === name);
  const others = all.filter((given) => given !== lost);
  const taken = new Set([PASTED, ...others.map(({ label }) => label)]);
  let label = name;
  for (let n = 2; taken.has(label); n++) label = `${name} (${n})`;
  return [...others, { name, label, entry }];
}

/**
 * Keeps as much as the storage has room for, and the names of the rest.
 * @param {string} text
 * @param {Given[]} all
 */
export function keep(text, all) {
  const names = all.map(({ name, label }) => ({ name, label }));
  for (const kept of [
    { text, all: all.map(({ name, label, files }) => ({ name, label, files })) },
    { text, all: names },
    { text: "", all: [{ name: PASTED, label: PASTED }, ...names] },
  ]) {
    try {
      if (text || all.length > 0) sessionStorage.setItem(KEY, JSON.stringify(kept));
      else sessionStorage.removeItem(KEY);
      return;
    } catch {
      // It is too large, or the browser allows no storage.
    }
  }
}

/** @returns {{text: string, all: Given[]}} */
export function kept() {
  try {
    return JSON.parse(sessionStorage[KEY]);
  } catch {
    return { text: "", all: [] };
  }
}
