// The files under compare/data/, which internal/site/browser writes.

import { DownloadError, download } from "../download.js";
import { usePhrases } from "./words.js";

/**
 * @typedef {object} Index
 * @property {string} stamp differs between builds whose releases differ
 * @property {string} title the product's name with a space after it, or ""
 * @property {string} product the name that tools may print before its version, or ""
 * @property {Names} names
 * @property {(ListName | "")[]} lists the list for a change, by the sides of its releases
 * @property {Release[]} releases newest first
 * @property {string} sigLabel
 * @property {Record<string, string>} sigs names by slug
 * @property {Record<string, string>} [sigForms] the slug that each other form of a name goes by
 * @property {Record<string, string>} kinds
 * @property {string[]} sections their names, in order
 * @property {[age: number, version: string, caveat: string][]} better runs of releases, with the version to prefer if they
 *   have security issues
 * @property {import("./support.js").Support} [support] if the product has support dates
 * @property {Record<string, string>} phrases by name; internal/export/wording has them
 *
 * @typedef {"new" | "already_had" | "missing"} ListName
 *
 * @typedef {object} Names gives releases by their age; internal/upgrade/names.go explains it
 * @property {Record<string, number>} spellings other than the releases' own names
 * @property {Record<string, number>} aliases
 * @property {string[]} [unlisted]
 * @property {Record<string, number>} stages
 * @property {{from: number[], release: number}[]} nearest
 * @property {number} latest
 *
 * @typedef {object} Release
 * @property {string} name
 * @property {string} url
 * @property {string} series
 * @property {number} base it contains what this release does, if that is not -1,
 * @property {number[] | null} toggles with these added or taken away
 * @property {number} [repeatedBy] the final release that lists its changes again, but for those taken back
 * @property {boolean} [noDependencyList] whether it does not say which dependencies it changed, as others do
 * @property {number[]} [summedUpBy] the releases whose dependency lists take the place of its own
 * @property {boolean} [draft]
 * @property {boolean} [dependencies] whether it has a dependency list
 * @property {string[]} [tagsBefore] the git tags with no notes between it and the next lower release
 * @property {number} age its place in the index, set on loading
 * @property {(version: string) => boolean} [isBelow] only a version from before the changelogs has this
 * @property {string} [gap] likewise: the sentence that says what is not covered
 *
 * @typedef {object} Outline a series, without the text of its changes
 * @property {string[]} releases
 * @property {{rank: number, title: string, changes: Entry[]}[]} groups all that its releases list
 * @property {Record<string, Dependency[]>} dependencies by release
 * @property {Record<string, [html: string, markdown: string]>} issues by release
 * @property {Record<string, {html: string, markdown: string, alone: boolean, breaks?: boolean}>} intros by release; alone if it has no notes
 * @property {Record<string, [release: string, present: boolean][]>} [presences] by key; see catalog.Presence
 * @property {import("./effects.js").Effects} effects
 *
 * @typedef {[module: string, from: string, to: string]} Dependency
 *
 * An entry's key is the release of its main note, "#" and the note's anchor, and its place is
 * its order in that release. Its releases and tags are as upgrade.ReleasesOf and Tags give them.
 * @typedef {[key: string, place: number, releases: string[], prs: number[], tags: string, ...Remark[]]} Entry
 *
 * @typedef {object} Remark holds if one of the releases has a side that it needs
 * @property {string} text
 * @property {string} about
 * @property {string} url
 * @property {string[]} releases
 * @property {number} needs
 */

/** @type {Map<string, Promise<unknown>>} */
const loaded = new Map();
/** @type {RequestCache} */
let cache = "no-cache";

/**
 * Fetches a file once. A failure is not remembered, so that it can be tried again.
 * @param {string} name
 */
function load(name) {
  let pending = loaded.get(name);
  if (!pending) {
    const path = name.split("/").map(encodeURIComponent).join("/");
    pending = download(`${document.documentElement.dataset.root}compare/data/${path}.json`, cache);
    pending.catch(() => loaded.delete(name));
    loaded.set(name, pending);
  }
  return pending;
}

/** Drops the loaded files, so that the server is asked again. */
export function forget() {
  loaded.clear();
}

/** Two files come from different builds, so the whole answer must be worked out again. */
export class Outdated extends DownloadError {}

/** Drops all files, the browser's copies too, since two of them come from different builds. */
function outdated() {
  forget();
  cache = "reload";
  return new Outdated("the site has just been updated");
}

export async function loadIndex() {
  const index = /** @type {Index} */ (await load("index"));
  for (const [age, release] of index.releases.entries()) release.age = age;
  usePhrases(index.phrases);
  return index;
}

/**
 * Loads a file that names releases by their age, which is right only for the index of the same build.
 * @param {string} name
 * @param {Index} index
 */
export async function loadBeside(name, index) {
  const data = await load(name);
  if (/** @type {{stamp: string}} */ (data).stamp !== index.stamp) throw outdated();
  return data;
}

/**
 * Returns the run that covers a release. Each run ends where the next starts.
 * It starts at an age or, before the changelogs, below a version.
 * @template {[start: number | string, ...unknown[]]} Run
 * @param {Run[]} runs
 * @param {Release} release
 */
export function runAt(runs, release) {
  return (
    runs.findLast(([start]) =>
      typeof start === "string" ? release.isBelow?.(start) : start <= release.age,
    ) ?? runs[0]
  );
}

/**
 * Returns the outlines of some releases' series, by name.
 * @param {Release[]} releases
 */
export async function loadOutlines(releases) {
  const names = [...new Set(releases.map((release) => release.series))];
  const files = /** @type {Outline[]} */ (await Promise.all(names.map(load)));
  const outlines = new Map(names.map((name, i) => [name, files[i]]));
  if (releases.some(({ name, series }) => !outlines.get(series)?.releases?.includes(name))) throw outdated();
  return outlines;
}

/**
 * Returns each change as a row, which the build has escaped, or as a bullet.
 * @param {"html" | "markdown"} form
 * @param {{key: string, series: string}[]} changes
 */
export async function loadTexts(form, changes) {
  const names = [...new Set(changes.map((change) => change.series))];
  const files = await Promise.all(names.map((name) => load(`${form}/${name}`)));
  const bySeries = new Map(names.map((name, i) => [name, /** @type {Record<string, string>} */ (files[i])]));
  return changes.map(({ key, series }) => {
    const text = bySeries.get(series)?.[key];
    if (text === undefined) throw outdated();
    return text;
  });
}
