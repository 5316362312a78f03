// Narrows an upgrade's changes, as internal/upgrade/filter.go does.

/** @import { Index } from "./data.js" */
/** @import { Shown } from "./page.js" */
/** @import { Change } from "./upgrade.js" */
import { loadTexts } from "./data.js";
import { countUntold } from "./effects.js";
import { say } from "./words.js";

/** @typedef {Record<"kind" | "sig" | "text", string> & Record<"action" | "security" | "removals", boolean>} Filter */

/**
 * @param {URLSearchParams} query
 * @returns {Filter}
 */
export function readFilter(query) {
  /** @param {string} name */
  const isOn = (name) => !/^(0|false|no|)$/.test(query.get(name) ?? "");
  return {
    kind: query.get("kind") ?? "",
    sig: query.get("sig") ?? query.get("component") ?? "",
    text: (query.get("q") ?? "").trim().replace(/\s+/g, " "),
    action: isOn("action"),
    security: isOn("security"),
    removals: isOn("removals"),
  };
}

/** @param {Filter} filter */
export const isSet = (filter) => Object.values(filter).some(Boolean);

/**
 * @param {Change[]} changes
 * @param {string} tag
 */
export const countTagged = (changes, tag) => changes.filter(({ tags }) => tags.includes(tag)).length;

/**
 * Returns the changes that pass all of a filter but its text.
 * @param {Change[]} changes
 * @param {Filter} filter
 */
export function withTags(changes, { kind, sig, action, security, removals }) {
  const tags = [
    kind && `kind:${kind}`,
    sig && `sig:${sig}`,
    action && "action",
    security && "security",
    removals && "removal",
  ];
  return changes.filter((change) => tags.every((tag) => !tag || change.tags.includes(tag)));
}

/**
 * Drops the Markdown that a reader does not see.
 * @param {string} markdown
 */
function searchable(markdown) {
  return markdown.replace(/\]\([^ )]*\)|[[\]\\`*]/g, "").toLowerCase();
}

/** @type {WeakMap<Change, string>} */
const searchables = new WeakMap();

/**
 * Returns the changes that have all words of a text.
 * @param {Change[]} changes
 * @param {string} text
 */
export async function withWords(changes, text) {
  const words = searchable(text).split(" ").filter(Boolean);
  if (words.length === 0) return changes;
  const unread = changes.filter((change) => !searchables.has(change));
  for (const [i, bullet] of (await loadTexts("markdown", unread)).entries()) {
    searchables.set(unread[i], [searchable(bullet), ...unread[i].prs.map((pr) => `#${pr}`)].join(" "));
  }
  return changes.filter((change) => words.every((word) => searchables.get(change)?.includes(word)));
}

/**
 * Names each part of a filter that is set.
 * @param {Index} index
 * @param {Filter} filter
 */
export function namesOf(index, { kind, sig, text, action, security, removals }) {
  return [
    kind && say("byKind", { name: index.kinds[kind] }),
    sig && say("bySIG", { label: index.sigLabel, name: index.sigs[sig] }),
    text && say("byText", { text }),
    action && say("byAction"),
    security && say("bySecurity"),
    removals && say("byRemoval"),
  ].flatMap((name) => name || []);
}

/**
 * Says what a filter keeps and hides, since a part of an upgrade must not be read as the whole.
 * @param {Pick<Shown, "upgrade" | "filter" | "list">} shown
 * @param {Change[]} kept
 * @param {string[]} names of the filter's parts
 */
export function describeFilter({ upgrade, filter, list }, kept, names) {
  const { lists } = upgrade;
  const shown = new Set(kept);
  const hidden = lists.new.filter((change) => !shown.has(change));
  const [actions, fixes] = ["action", "security"].map((tag) => countTagged(hidden, tag));
  const urgent = [actions && say("actions", { n: actions }), fixes && say("fixes", { n: fixes })]
    .filter(Boolean)
    .join(" and ");
  const untold = filter.removals && list === "new" ? countUntold(upgrade) : 0;
  const showing = say("filtered", { kept: kept.length, n: lists[list].length, filters: names.join(", ") });
  return [
    untold > 0 ? `${showing} ${say("untold", { n: untold })}` : showing,
    urgent && say("leftOutUrgent", { urgent }),
  ];
}
