// Shows answers, for both the search page and the header's box.

import { snippet } from "./snippet.js";
import { siteURL } from "./state.js";

/** @import { Answer } from "./engine.js" */
/** @import { Text } from "./shards.js" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/**
 * Returns a result as one link.
 * @param {Text} result
 * @param {Set<string>} terms to highlight
 * @param {number} length of the snippet
 */
export function resultLink(result, terms, length) {
  const { url, title, text, prs = [], kinds = [], releases = [], more, action } = result;
  const labels = action ? [["action", "Action required"], ...kinds] : kinds;
  const facts = [
    ...labels.map(([slug, label]) => element("span", { class: `kind kind-${slug}` }, label)),
    ...prs.slice(0, 1).map((pr) => element("span", { class: "result-pr" }, `#${pr}`)),
    element("span", {}, releases.join(", "), more ? ` and ${more} more` : ""),
  ];
  return element(
    "a",
    { class: "result", href: siteURL(url).href },
    title ? element("strong", {}, snippet(title, terms, length), " ") : "",
    element("span", {}, snippet(text, terms, length), " "),
    element("small", { class: "muted" }, ...facts.flatMap((fact) => [fact, " "])),
  );
}

/**
 * Says how many results there are, and how the search differed from the query.
 * @param {Answer} answer
 */
export function summary({ total, partial, corrections }) {
  if (total === 0) return "No results.";
  const sentences = [`${total.toLocaleString("en")} ${total === 1 ? "result" : "results"}.`];
  for (const { typed, found, words } of corrections) {
    const list = words.map((word) => `“${word}”`).join(" or ");
    sentences.push(
      found ? `Searched for ${list} as well as “${typed}”.` : `Searched for ${list} instead of “${typed}”.`,
    );
  }
  if (partial) sentences.push("No change has all the words, so these have the most.");
  return sentences.join(" ");
}

/** @param {unknown} error */
export function failure(error) {
  return `Could not download the search index (${error instanceof Error ? error.message : error}).`;
}
