// What an upgrade brings. internal/history and internal/catalog/upgrade.go have
// the same rules for the command, and a test holds the two together.

/** @import { Change, Dependency, Index, Release, Series } from "./data.js" */
import { loadSeries } from "./data.js";

/**
 * @typedef {"new" | "already_had" | "missing"} ListName
 *
 * @typedef {object} Upgrade
 * @property {Release} from
 * @property {Release} to
 * @property {Record<ListName, Change[]>} lists
 * @property {Set<Change>} prereleaseOnly
 * @property {Dependency[]} dependencies
 * @property {{release: Release, html: string, markdown: string}[]} issues
 */

/**
 * Reports whether release has all that other has.
 * @param {Index} index
 * @param {Release} release
 * @param {Release} other
 */
function contains(index, release, other) {
  if (other.age < release.age) return false;
  if (other.series === release.series) return true;
  if (index.branches && other.patch) return false;
  if (index.branches && other.major === release.major) return true;
  return !(other.date && release.date && other.date > release.date);
}

/**
 * Loads the series in which the two releases differ, and compares them.
 * @param {Index} index
 * @param {Release} from
 * @param {Release} to
 * @returns {Promise<Upgrade>}
 */
export async function compare(index, from, to) {
  const byName = new Map(index.releases.map((release) => [release.name, release]));
  const [inFrom, inTo] = [from, to].map(
    (end) => new Set(index.releases.filter((r) => contains(index, end, r))),
  );
  const differing = index.releases.filter((release) => inFrom.has(release) !== inTo.has(release));
  const names = [...new Set([from, ...differing].map((release) => release.series))];
  const series = new Map(
    await Promise.all(names.map(async (name) => /** @type {const} */ ([name, await loadSeries(name)]))),
  );

  /** @type {Upgrade} */
  const upgrade = {
    from,
    to,
    lists: { new: [], already_had: [], missing: [] },
    prereleaseOnly: new Set(),
    dependencies: netDependencies(index, series, from, inFrom, inTo),
    issues: differing.flatMap((release) => {
      const found = inTo.has(release) && series.get(release.series)?.issues[release.name];
      return found ? [{ release, html: found[0], markdown: found[1] }] : [];
    }),
  };
  for (const change of inReadingOrder([...series.values()], byName)) {
    const releases = change.releases.flatMap((name) => byName.get(name) ?? []);
    const listedInTo = releases.filter((release) => inTo.has(release));
    if (!releases.some((release) => inFrom.has(release))) {
      if (listedInTo.length === 0) continue;
      upgrade.lists.new.push(change);
      if (listedInTo.every((release) => release.prerelease)) upgrade.prereleaseOnly.add(change);
    } else if (listedInTo.length === 0) {
      upgrade.lists.missing.push(change);
    } else if (listedInTo.some((release) => !inFrom.has(release))) {
      upgrade.lists.already_had.push(change);
    }
  }
  return upgrade;
}

/**
 * Returns each change once, although several series may list it.
 * @param {Series[]} series
 * @param {Map<string, Release>} byName
 */
function inReadingOrder(series, byName) {
  const unique = new Map(
    series.flatMap((s) => s.changes).map((change) => [`${change.main} ${change.place}`, change]),
  );
  /** @param {Change} change */
  const age = (change) => byName.get(change.main)?.age ?? -1;
  return [...unique.values()].sort(
    (a, b) => a.rank - b.rank || byText(a.group, b.group) || age(a) - age(b) || a.place - b.place,
  );
}

/**
 * @param {string} a
 * @param {string} b
 */
function byText(a, b) {
  return Number(a > b) - Number(a < b);
}

/**
 * @param {Index} index
 * @param {Map<string, Series>} series
 * @param {Release} from
 * @param {Set<Release>} inFrom
 * @param {Set<Release>} inTo
 * @returns {Dependency[]}
 */
function netDependencies(index, series, from, inFrom, inTo) {
  /**
   * Returns each module's version before and after the lists of some releases.
   * @param {Set<Release>} contained
   */
  function follow(contained) {
    const listing = index.releases.filter(
      (r) => r.dependencies && contained.has(r) && (r.age <= from.age || r.series === from.series),
    );
    // A final release's list sums up its pre-releases.
    const summed = new Set(listing.filter((release) => !release.prerelease).map((release) => release.base));
    /** @type {Map<string, {before: string, after: string}>} */
    const modules = new Map();
    for (const release of listing.reverse()) {
      if (release.prerelease && summed.has(release.base)) continue;
      for (const [module, before, after] of series.get(release.series)?.dependencies[release.name] ?? []) {
        modules.set(module, { before: modules.get(module)?.before ?? before, after });
      }
    }
    return modules;
  }
  const [old, now] = [follow(inFrom), follow(inTo)];
  return [...new Set([...old.keys(), ...now.keys()])].sort(byText).flatMap((module) => {
    const before = old.get(module)?.after ?? now.get(module)?.before ?? "";
    const after = now.get(module)?.after ?? old.get(module)?.before ?? "";
    return before === after ? [] : [/** @type {Dependency} */ ([module, before, after])];
  });
}
