// Finds the pages that a query names: a release, a series, an advisory, a term and so on.

import { namesIn, productKey } from "./names.js";
import { isAmong } from "./narrow.js";
import { fold } from "./split.js";

/** @import { Matches } from "./match.js" */
/** @import { Query } from "./query.js" */
/** @import { Index } from "./shards.js" */

/** More words are no name, and a look-up may cost a download. */
const MAX_WORDS = 3;

/**
 * Returns the key of a name, as pageKey in internal/site/search/pages.go does.
 * @param {string} name
 */
export function pageKey(name) {
  const words = fold(name.replace(/^[^\p{L}\p{N}]+/u, "")).split(/[^\p{L}\p{N}]+/u);
  return words.reduce((key, word) => key + (/\d$/.test(key) && /^\d/.test(word) ? "." : "") + word, "");
}

/**
 * Returns the pages that the whole query names, and whether it names their product too.
 * @param {Index} index
 * @param {Query} query
 * @param {Matches["corrections"]} corrections
 * @param {string[]} [products]
 */
export async function namedPages(index, { text, exclusions }, corrections, products) {
  const words = text.trim().split(/\s+/);
  if (words.length > MAX_WORDS) return { pages: [], ofProduct: false };
  const [whole, last] = await Promise.all([
    pagesNamed(index, words.join(" "), corrections),
    words.length === 2 ? pagesNamed(index, words[1], []) : [],
  ]);
  // Such as "relay 2.1.0".
  const ofProduct = last.filter(({ slug = "" }) => productKey(slug) === productKey(words[0]));
  const pages = [...ofProduct, ...whole].filter(
    ({ slug = "", title = "" }) =>
      (!products || isAmong(products)({ value: slug })) &&
      // "-race" leaves out a word, unless it is a flag's very name.
      (exclusions.length === 0 || words.includes(title)),
  );
  return { pages, ofProduct: ofProduct.some((page) => pages.includes(page)) };
}

/**
 * Returns the pages of a name, first those that spell it as it was typed.
 * @param {Index} index
 * @param {string} typed
 * @param {Matches["corrections"]} corrections
 */
async function pagesNamed(index, typed, corrections) {
  const isOneWord = !typed.includes(" ");
  const [name] = isOneWord ? [...namesIn(corrections[0]?.words[0] ?? ""), ...namesIn(typed)] : [];
  if (name?.type === "pr") return [];
  if (name?.type === "author") return index.pages(name.key);
  const spelled = name?.type === "advisory" ? name.label : typed.replace(/=.*|[`"“”]/g, "");
  const pages = await index.pages(pageKey(spelled));
  if (pages.length === 0 && isOneWord && /^v?\d+\.\d/i.test(spelled)) {
    const { releasesMeant } = await import("./synonyms.js");
    const [release] = await releasesMeant(index, spelled);
    return release ? index.pages(pageKey(release)) : [];
  }
  // "dry run" asks about a subject, and is not the name of --dry-run.
  const named = pages.filter(({ title = "" }) => isOneWord || title.includes(" "));
  return named.sort((a, b) => Number(b.title === spelled) - Number(a.title === spelled));
}
