// Says what a search found, and how it differed from what was asked.

import { DownloadError } from "../download.js";
import { PR_MARK } from "./names.js";
import { MAX_LENGTH } from "./query.js";

/** @import { Answer } from "./engine.js" */
/** @import { Name } from "./names.js" */

/**
 * @param {Answer} answer
 * @param {string[]} ignored parameters of the URL
 */
export function summary(answer, ignored = []) {
  return [
    answer.total === 0 ? "No results." : `${results(answer.total)}.`,
    ...answer.absent.map(absence),
    ...answer.taken.map(({ typed, values }) => `Took “${typed}” to mean ${values.join(" or ")}.`),
    ...answer.unknown.map(({ filter, value }) => `“${value}” is not a choice under ${filter}.`),
    ...(answer.total === 0 && answer.filtered > 0 && answer.unknown.length === 0
      ? [`Clear the filters to see ${results(answer.filtered)}.`]
      : []),
    ...ignored.map((key) => `Ignored “${key}”, which is not a filter.`),
    ...(answer.total > 0 ? guesses(answer) : []),
    ...answer.excluded.flatMap(({ text, count }) => (count > 0 ? exclusion(text, count) : [])),
    ...answer.signs.map((signs) => `Ignored “${signs}”: search finds only letters and digits.`),
    ...(answer.cut ? [`Only the first ${MAX_LENGTH} characters were searched for.`] : []),
  ].join(" ");
}

/** @param {number} count */
function results(count) {
  return `${count.toLocaleString("en")} ${count === 1 ? "result" : "results"}`;
}

/** @param {Name} name */
function absence({ type, key, label, repository }) {
  if (type === "advisory")
    return `These notes don't mention ${label}. Releases may still be affected, so check the advisory itself.`;
  if (key.endsWith(PR_MARK)) return `No note is for ${label}.`;
  return `This site doesn't cover ${repository}, so it only looked for mentions of ${key}.`;
}

/**
 * @param {string} text
 * @param {number} count
 */
function exclusion(text, count) {
  const hint = /^\w/.test(text) && !/\s/.test(text) ? ` To search for it, write "-${text}" in quotes.` : "";
  return `Left out ${results(count)} with “${text}”.${hint}`;
}

/** @param {Answer} answer */
function guesses({ corrections, partial, incomplete, unquoted }) {
  const sentences = corrections.map(({ typed, found, words }) => {
    const list = words.map((word) => `“${word}”`).join(" or ");
    return `Searched for ${list} ${found ? "as well as" : "instead of"} “${typed}”.`;
  });
  if (partial) sentences.push("No change has all the words, so these are the closest.");
  else if (incomplete > 0)
    sentences.push(`${incomplete} ${incomplete === 1 ? "has" : "have"} only some of the words.`);
  if (unquoted) sentences.push("Some don't have the quoted phrase.");
  return sentences;
}

/**
 * Words a failed download. Any other error is a fault, and goes to the console too.
 * @param {unknown} error
 */
export function failure(error) {
  if (error instanceof DownloadError) return `Could not download the search index (${error.message}).`;
  reportError(error);
  return `The search failed (${error}).`;
}
