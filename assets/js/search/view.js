// Shows a result, for both the search page and the header's box.

import { element } from "../dom.js";
import { snippet } from "./snippet.js";
import { siteURL } from "./state.js";

/** @import { Text } from "./shards.js" */

/**
 * Returns a result as one link.
 * @param {Text} result
 * @param {Set<string>} terms to highlight
 * @param {number} length of the snippet
 */
export function resultLink(result, terms, length) {
  const { url, product, title, text, prs = [], kinds = [], marks = [], releases = [], more, action } = result;
  const labels = action ? [["action", "Action required"], ...kinds] : kinds;
  const facts = [
    ...(product ? [element("span", { class: "result-product" }, product)] : []),
    ...marks.map((mark) => element("span", { class: "kind kind-deprecation" }, mark)),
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
