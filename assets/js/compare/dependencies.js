// The net changes to dependencies, as internal/upgrade/dependencies.go finds them.

/** @import { Dependency, Index, Release } from "./data.js" */
/** @import { Section } from "./sections.js" */
/** @import { Upgrade } from "./upgrade.js" */
import { element } from "../dom.js";
import { count, escaped, say } from "./words.js";

/** @type {Section} */
export function dependencies(upgrade, index) {
  const { inFrom, inTo } = upgrade;
  const unlisted = index.releases.filter((r) => r.noDependencyList && inFrom.has(r) !== inTo.has(r));
  const modules = netDependencies(upgrade, index, !unlisted.some((release) => inTo.has(release)));
  if (modules.length + unlisted.length === 0) return undefined;
  const title = say("dependenciesTitle");
  const size = modules.length > 0 ? String(modules.length) : "not listed";
  const heading = element("h2", {}, `${title} `, element("span", {}, size));
  const gaps = unlisted.length > 0 ? [describeGaps(unlisted)] : [];
  const items = modules.map((d) => element("li", {}, element("code", {}, d[0]), ` ${describe(d)}`));
  const content = [
    ...gaps.map((text) => element("p", {}, text)),
    element("ul", { class: "modules" }, ...items),
  ];
  const bullets = modules.map((d) => `- \`${d[0].replaceAll("`", "'")}\`: ${escaped(describe(d))}`);
  const total =
    modules.length > 0 ? [`The upgrade changes ${count(modules.length, "dependency", "dependencies")}.`] : [];
  return {
    nodes: [element("details", { class: "fold dependencies" }, element("summary", {}, heading), ...content)],
    markdown: () => [`## ${title}`, ...gaps.map(escaped), bullets.join("\n")].filter(Boolean).join("\n\n"),
    brief: () => [...total, ...gaps.map(escaped)].join(" "),
  };
}

/** @param {Release[]} releases those with no dependency list */
function describeGaps([first, ...others]) {
  const values = { release: first.name, n: others.length };
  return others.length > 0 ? say("noLists", values) : say("noList", values);
}

/** @param {Dependency} dependency */
function describe([, from, to]) {
  if (from && to) return say("moduleChanged", { from, to });
  return to ? say("moduleAdded", { to }) : say("moduleRemoved", { from });
}

/**
 * @param {Upgrade} upgrade
 * @param {Index} index
 * @param {boolean} complete whether every release on the way has a list
 * @returns {Dependency[]}
 */
function netDependencies({ from, inFrom, inTo, outlines }, index, complete) {
  /**
   * Returns each module's version before and after the lists of some releases.
   * @param {Set<Release>} contained
   */
  function follow(contained) {
    const listing = index.releases.filter(
      (r) => r.dependencies && contained.has(r) && (r.age <= from.age || r.series === from.series),
    );
    /** @type {Map<string, {before: string, after: string}>} */
    const modules = new Map();
    for (const release of listing.reverse()) {
      if (release.summedUpBy?.some((age) => contained.has(index.releases[age]))) continue;
      for (const [module, before, after] of outlines.get(release.series)?.dependencies[release.name] ?? []) {
        modules.set(module, { before: modules.get(module)?.before ?? before, after });
      }
    }
    return modules;
  }
  const [old, now] = [follow(inFrom), follow(inTo)];
  return [...new Set([...(complete ? old.keys() : []), ...now.keys()])].sort().flatMap((module) => {
    const before = old.get(module)?.after ?? now.get(module)?.before ?? "";
    const after = now.get(module)?.after ?? old.get(module)?.before ?? "";
    return before === after ? [] : [/** @type {Dependency} */ ([module, before, after])];
  });
}
