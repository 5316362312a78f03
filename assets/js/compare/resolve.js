// Finds the release that someone typed into the address.

/** @import { Index, Release } from "./data.js" */

/**
 * Returns a key that is the same for "v1.2" and "1.2.0".
 * @param {string} name
 */
function keyOf(name) {
  const [, numbers = "", rest = ""] = /^v?([\d.]*\d)?(.*)$/s.exec(name.trim().toLowerCase()) ?? [];
  // A "+" in an address arrives as a space.
  return [numbers.replace(/(\.0+)+$/, ""), ...(rest.match(/[a-z]+|\d+/g) ?? [])].join("-");
}

/**
 * @param {Index} index
 * @param {string} name
 */
export function findRelease(index, name) {
  const key = keyOf(name);
  return index.releases.find((release) => keyOf(release.name) === key);
}

/**
 * Returns the newest release that is not after an unknown version, in that
 * version's own series if it has any.
 * @param {Index} index
 * @param {string} name
 * @returns {Release}
 */
export function nearestRelease(index, name) {
  /** @param {string} text */
  const numbersOf = (text) => (/\d+(\.\d+)*/.exec(text)?.[0] ?? "").split(".").map(Number);
  const wanted = numbersOf(name);
  if (!/\d/.test(name)) return index.releases[0];
  const ownSeries = index.releases.filter(
    (r) => numbersOf(r.name).slice(0, 2).join() === wanted.slice(0, 2).join(),
  );
  const choices =
    ownSeries.length > 0 ? ownSeries : index.releases.filter((release) => /\d/.test(release.name));
  const notAfter = choices.find((release) => {
    const difference = numbersOf(release.name).map((n, i) => n - (wanted[i] ?? 0));
    return (difference.find(Boolean) ?? 0) <= 0;
  });
  return notAfter ?? choices.at(-1) ?? index.releases[0];
}
