// What an upgrade brings. The rules are in internal/upgrade, whose results this looks up.

import { loadOutlines } from "./data.js";
/** @import { Index, ListName, Outline, Release, Remark } from "./data.js" */
/** @import { Reverted } from "./effects.js" */
import { setApart } from "./effects.js";

/**
 * @typedef {object} Upgrade
 * @property {Release} from
 * @property {Release} to
 * @property {Set<Release>} inFrom the releases that FROM contains
 * @property {Set<Release>} inTo
 * @property {Release[]} way those that only TO contains, newest first
 * @property {Map<string, Outline>} outlines of the series in which the two differ
 * @property {Record<ListName, Change[]>} lists in reading order
 * @property {Reverted[]} reverted made and reverted on the way, and so in no list
 *
 * @typedef {object} Change
 * @property {string} key
 * @property {string} series whose files have its texts
 * @property {string} group
 * @property {number[]} prs
 * @property {string[]} tags
 * @property {Release} source the release by which it is in its list
 * @property {boolean} prereleaseOnly
 * @property {(Remark & {end: Release})[]} remarks those that hold, with the end that they hold for
 */

/** The sides of an upgrade that contain a release, as upgrade.Side has them. */
const [ONLY_FROM, ONLY_TO, BOTH] = [1, 2, 4];

/**
 * Returns the releases that a release contains.
 * @param {Index} index
 * @param {Release} release
 */
function contentsOf({ releases }, release) {
  /** @type {Set<Release>} */
  const contents = new Set();
  for (let step = release; step; step = releases[step.base]) {
    for (const age of step.toggles ?? []) {
      if (!contents.delete(releases[age])) contents.add(releases[age]);
    }
  }
  return contents;
}

/**
 * Loads the series in which the two releases differ, and compares them.
 * @param {Index} index
 * @param {Release} from
 * @param {Release} to
 * @returns {Promise<Upgrade>}
 */
export async function compare(index, from, to) {
  const [inFrom, inTo] = [contentsOf(index, from), contentsOf(index, to)];
  const differing = index.releases.filter((release) => inFrom.has(release) !== inTo.has(release));
  const outlines = await loadOutlines(from.gap ? differing : [from, ...differing]);
  const ends = { from, to, inFrom, inTo, way: differing.filter((release) => inTo.has(release)), outlines };
  const lists = listsOf(index, ends);
  const { kept, apart } = setApart(lists.new, outlines.values());
  return { ...ends, lists: { ...lists, new: kept }, reverted: apart };
}

/**
 * @param {Index} index
 * @param {Omit<Upgrade, "lists" | "reverted">} ends
 */
function listsOf(index, { from, to, inFrom, inTo, outlines }) {
  const byName = new Map(index.releases.map((release) => [release.name, release]));
  /** @param {string[]} names */
  const named = (names) => names.flatMap((name) => byName.get(name) ?? []);
  /** @param {Release} release */
  const sideOf = (release) => [0, ONLY_FROM, ONLY_TO, BOTH][+inFrom.has(release) + 2 * +inTo.has(release)];
  /** @param {Release[]} releases */
  const sidesOf = (releases) => releases.reduce((sides, release) => sides | sideOf(release), 0);

  const presences = new Map(
    [...outlines.values()].flatMap((outline) => Object.entries(outline.presences ?? {})),
  );
  /** @type {(key: string, end: Set<Release>) => boolean} */
  const isRevertedIn = (key, end) =>
    presences.get(key)?.find(([name]) => named([name]).some((r) => end.has(r)))?.[1] === false;

  /** @type {Upgrade["lists"]} */
  const lists = { new: [], already_had: [], missing: [] };
  for (const { group, main, entry } of inReadingOrder([...outlines.values()], byName)) {
    const [key, , names, prs, tags, ...remarks] = entry;
    const releases = named(names);
    const lost = isRevertedIn(key, inFrom) && !isRevertedIn(key, inTo);
    const list = index.lists[lost ? sidesOf(releases) & ONLY_TO : sidesOf(releases)];
    if (!list) continue;
    const sources = releases.filter((r) => sideOf(r) === (list === "missing" ? ONLY_FROM : ONLY_TO));
    lists[list].push({
      key,
      series: main?.series ?? sources[0].series,
      group: group.title,
      prs,
      tags: tags.split(" "),
      source: sources[0],
      prereleaseOnly: list === "new" && sources.every((r) => inTo.has(index.releases[r.repeatedBy ?? -1])),
      remarks: remarks
        .filter((remark) => list === "new" && sidesOf(named(remark.releases)) & remark.needs)
        .map((remark) => ({ ...remark, end: remark.needs & ONLY_FROM ? from : to })),
    });
  }
  return lists;
}

/**
 * Returns each entry once, although several series may list it.
 * @param {Outline[]} outlines
 * @param {Map<string, Release>} byName
 */
function inReadingOrder(outlines, byName) {
  const all = outlines
    .flatMap((outline) => outline.groups)
    .flatMap((group) =>
      group.changes.map((entry) => ({ group, entry, main: byName.get(entry[0].split("#")[0]) })),
    );
  return [...new Map(all.map((found) => [found.entry[0], found])).values()].sort(
    (a, b) =>
      a.group.rank - b.group.rank ||
      Number(a.group.title > b.group.title) - Number(a.group.title < b.group.title) ||
      (a.main?.age ?? -1) - (b.main?.age ?? -1) ||
      a.entry[1] - b.entry[1],
  );
}

/**
 * Cuts changes that are in reading order into their groups.
 * @param {Change[]} changes
 */
export function byGroup(changes) {
  /** @type {Map<string, Change[]>} */
  const groups = new Map();
  for (const change of changes) {
    if (!groups.get(change.group)?.push(change)) groups.set(change.group, [change]);
  }
  return [...groups];
}

/**
 * Returns the groups that stand in one part of the page: the required actions, or all other changes.
 * @param {Change[]} changes
 * @param {"actions" | "changes"} part
 */
export function groupsIn(changes, part) {
  return byGroup(changes)
    .map(([title, members], place) => ({ title, members, place }))
    .filter(({ members }) => members[0].tags.includes("action") === (part === "actions"));
}
