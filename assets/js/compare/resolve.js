// Looks up the release that someone typed into the address.

/** @import { Index, Release } from "./data.js" */
import { keysOf, placeOf, split } from "./typed.js";
import { say } from "./words.js";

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
 * Returns a stand-in that contains no release, if a name is a version from before the changelogs start.
 * @param {Index} index
 * @param {string} name
 * @returns {Release | undefined}
 */
export function archivedRelease({ names, releases }, name) {
  const [typed, oldest] = [split(name), releases[releases.length - 1].name];
  const place = placeOf(typed, names.stages);
  /** @param {string} version */
  const isBelow = (version) =>
    (placeOf(split(version), names.stages)
      .map((n, i) => n - place[i])
      .find(Boolean) ?? 0) > 0;
  if (typed.numbers.length === 0 || !isBelow(oldest)) return undefined;
  const gap = say("archived", { typed: name, release: oldest });
  return { name, url: "", series: "", base: -1, toggles: null, age: releases.length, isBelow, gap };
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
