// Fills in the sentences that the page shares with the commands. internal/export/wording has them.

/** @import { ListName } from "./data.js" */
/** @import { Upgrade } from "./upgrade.js" */

/** @typedef {Record<string, string | number>} Values */

/** @type {Record<string, string>} */
let phrases = {};

/** @param {Record<string, string>} loaded */
export function usePhrases(loaded) {
  phrases = loaded;
}

/**
 * Returns "1 change" or "1,204 changes".
 * @param {number} n
 * @param {string} one
 */
export function count(n, one, many = `${one}s`) {
  return `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
}

/**
 * Puts values in a phrase's places, such as "{to}" and "{n:fix|fixes}".
 * @param {string} phrase
 * @param {Values} values
 */
export function fill(phrase, values) {
  return phrase.replace(/\{(\w+)(?::([^|}]+)\|([^}]+))?\}/g, (_, name, one, many) =>
    one ? count(Number(values[name]), one, many) : String(values[name]),
  );
}

/**
 * Returns the phrase of that name, filled in, as plain text.
 * @param {string} name
 * @param {Values} values
 */
export function say(name, values = {}) {
  return fill(phrases[name], values);
}

/**
 * Returns Markdown that shows a plain text as it is.
 * @param {string} text
 */
export function escaped(text) {
  return text.replace(/[\\<[*_`&]/g, "\\$&").replace(/\p{Cc}/gu, "\uFFFD");
}

/**
 * Returns plain sentences as Markdown, one on each line. It skips those that are empty.
 * @param {string[]} sentences
 */
export function paragraph(...sentences) {
  return sentences.filter(Boolean).map(escaped).join("\n");
}

/**
 * Returns a list's title, and what it holds.
 * @param {Upgrade} upgrade
 * @param {ListName} list
 */
export function describeList({ from, to }, list) {
  const ends = { from: from.name, to: to.name };
  return {
    new: ["", ""],
    already_had: [say("hadTitle", ends), say("hadRemark", ends)],
    missing: [say("missingTitle", ends), say("missingRemark", ends)],
  }[list];
}

/**
 * Says which releases were compared, and how far the answer can be trusted.
 * @param {Upgrade} upgrade
 * @param {string[]} taken
 */
export function caveats({ from, to }, taken) {
  if (from === to) return taken;
  const drafts = [from, to].filter((end) => end.draft).map((end) => say("draft", { release: end.name }));
  return [...taken, ...drafts, say("caveat")];
}

/**
 * Returns the Markdown that opens a copy if FROM is older than the changelogs, or "".
 * @param {Upgrade} upgrade
 */
export function gapOf({ from }) {
  return from.gap ? `**${escaped(from.gap)}**` : "";
}
