// Looks up the release that someone typed into the address.

/** @import { Index } from "./data.js" */
import { keysOf, placeOf, split } from "./typed.js";

/**
 * Returns the release, and whether the name was other than a spelling of its version.
 * @param {Index} index
 * @param {string} name
 */
export function findRelease({ names, releases }, name) {
  const exact = releases.find((release) => release.name === name.trim());
  if (exact) return { release: exact, typed: false };
  const typed = split(name.trim());
  const keys = keysOf(typed, names.stages);
  if (Object.hasOwn(names.aliases, keys[0]))
    return { release: releases[names.aliases[keys[0]]], typed: true };
  const spellings = { ...names.spellings };
  for (const { name, age } of releases) spellings[keysOf(split(name), names.stages)[0]] = age;
  const cut = keys.findIndex((key) => Object.hasOwn(spellings, key));
  if (cut < 0) return undefined;
  const release = releases[spellings[keys[cut]]];
  return { release, typed: cut > 0 || typed.numbers.length < split(release.name).numbers.length };
}

/**
 * Reports whether an advisory names a version that the changelogs lack.
 * @param {Index} index
 * @param {string} name
 */
export function isUnlisted({ names }, name) {
  return keysOf(split(name.trim()), names.stages).some((key) => names.unlisted?.includes(key));
}

/**
 * Reports whether a name is a version from before the changelogs start.
 * @param {Index} index
 * @param {string} name
 */
export function isArchived({ names, releases }, name) {
  const [typed, oldest] = [name.trim(), releases[releases.length - 1].name].map(split);
  const start = placeOf(oldest, names.stages);
  const differences = placeOf(typed, names.stages).map((n, i) => n - start[i]);
  return typed.numbers.length > 0 && (differences.find(Boolean) ?? 0) < 0;
}

/**
 * Returns the release to suggest for a name that is unknown.
 * @param {Index} index
 * @param {string} name
 */
export function nearestRelease({ names, releases }, name) {
  const typed = split(name.trim());
  if (typed.numbers.length === 0) return releases[names.latest];
  const place = placeOf(typed, names.stages);
  const stretch = names.nearest.find(
    ({ from }) => (from.map((n, i) => n - place[i]).find(Boolean) ?? 0) <= 0,
  );
  return releases[(stretch ?? names.nearest[names.nearest.length - 1]).release];
}
