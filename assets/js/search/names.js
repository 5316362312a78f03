// Recognises what a query names rather than describes: a PR, an advisory, an author or a short flag.

import { fold, split } from "./split.js";
import { stem } from "./stem.js";

/**
 * @typedef {object} Name
 * @property {"pr" | "advisory" | "author" | "flag"} type
 * @property {string} key in the index
 * @property {string} label
 * @property {string} [repository] as the query spells that of a PR
 *
 * @typedef {Record<string, string[]>} Repositories The products of each "owner/name".
 */

export const AUTHOR_MARK = "@";
export const PR_MARK = "#";
export const FLAG_MARK = "-";
const PRODUCT_MARK = "/";

const ADVISORY = /\b(CVE-\d{4}-\d{4,}|GHSA(-[a-z\d]{4}){3})\b/gi;
const PR_LINK =
  /(?:\/\/[^/]+\/|^[^/]+\.[^/]+\/|^)([\w./-]+?)\/(?:-\/merge_requests|pull-requests|pulls?|issues)\/(\d+)/;
const PR = /^\W*?(\w[\w.-]*(?:\/[\w.-]+)+)?[#!](\d+)\W*$/;
/** With a slash, it is a package such as "@scope/name". */
const AUTHOR = /^\(?@([^\s@,()/]+)\W*$/;
/** A longer word after one dash is one to leave out. */
const FLAG = /^-([a-z\d]{1,2})(?![./-]?\w)/i;

/**
 * Returns what a word of a query names.
 * @param {string} word
 * @returns {Name[]}
 */
export function namesIn(word) {
  const isGitLabIssue = word.includes("/-/issues/"); // numbered apart from merge requests
  const pr = (isGitLabIssue ? null : PR_LINK.exec(word)) ?? PR.exec(word);
  if (pr) return [{ type: "pr", key: pr[2] + PR_MARK, label: `#${pr[2]}`, repository: pr[1] }];
  const handle = AUTHOR.exec(word)?.[1];
  if (handle) return [{ type: "author", key: fold(handle) + AUTHOR_MARK, label: `@${handle}` }];
  const flag = FLAG.exec(word);
  if (flag) return [{ type: "flag", key: fold(flag[1]) + FLAG_MARK, label: flag[0] }];
  return (word.match(ADVISORY) ?? []).map((id) => ({
    type: "advisory",
    key: stem(split(fold(id))[0].text),
    label: /^c/i.test(id) ? id.toUpperCase() : id,
  }));
}

/**
 * Reports whether a PR is of another repository than the site's.
 * @param {Name} name
 * @param {Repositories} repositories
 */
export function isForeign({ repository }, repositories) {
  if (!repository || Object.keys(repositories).length === 0) return false;
  return productsOf(repository, repositories).length === 0;
}

/**
 * Returns the products of a repository, or else those whose repository is unknown.
 * @param {string} repository such as "owner/name"
 * @param {Repositories} repositories
 */
export function productsOf(repository, repositories) {
  const own = Object.keys(repositories).filter((name) => name.toLowerCase() === repository.toLowerCase());
  return own.length > 0 ? own.flatMap((name) => repositories[name]) : (repositories[""] ?? []);
}

/**
 * Returns the term that stands for all the documents of a product.
 * @param {string} name in any spelling
 */
export function productKey(name) {
  return fold(name).replace(/[^\p{L}\p{N}]/gu, "") + PRODUCT_MARK;
}
