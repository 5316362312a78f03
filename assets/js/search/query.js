// Reads the query syntax.

import { AUTHOR_MARK, isForeign, namesIn, productKey } from "./names.js";
import { fold, split } from "./split.js";
import { stem } from "./stem.js";

/** @import { Name, Repositories } from "./names.js" */

/**
 * @typedef {object} Need One word that a result should have.
 * @property {string} word folded, or the key of a name
 * @property {number} position among the query's words
 * @property {boolean} literal whether to leave it uncorrected
 * @property {boolean} [prefix] whether it may be the start of a longer word
 * @property {Name} [name]
 *
 * @typedef {object} Whole A term that meets several needs at once.
 * @property {string} term
 * @property {Need[]} needs
 * @property {boolean} typed whether the query spells it as one identifier
 *
 * @typedef {{text: string, terms: string[]}} Phrase A run of terms.
 *
 * @typedef {object} Query
 * @property {string} text as it was typed
 * @property {Need[]} needs
 * @property {Whole[]} wholes
 * @property {Phrase[]} phrases that a result must have
 * @property {Phrase[]} exclusions that it must not have
 * @property {string[]} signs its parts that have no letter or digit, and so are not in the index
 * @property {boolean} blank whether nothing is typed
 * @property {boolean} cut whether its end was not read
 * @property {boolean} sentence whether it is too long for a note to have every word
 */

/** Bounds the downloads that a pasted paragraph can start. */
export const MAX_LENGTH = 300;
const SENTENCE_WORDS = 4;
/** A lone "-" excludes. "--" starts a flag, and so does "-name=". Phones type curly quotes. */
const CLAUSE = /(-(?!-|[\w.-]+=))?(?:["“”]([^"“”]*)["“”]?|([^\s"“”]+))/g;
const PR_ALONE = /^\s*(?:(?:[pm]r|(?:pull|merge)(?: request)?)[ #!-]*)?(\d+)\s*$/i;
const SENTENCE_STOP_WORD =
  /^(about|after|again|also|any|been|before|being|but|can|could|did|doesn|don|has|have|i|if|into|more|my|only|our|out|should|so|some|than|their|them|then|there|these|they|up|we|were|where|while|why|will|would|you|your)$/;
const STOP_WORD =
  /^(an?|and|are|as|at|be|by|do|does|for|from|how|in|is|it|its|of|on|or|s|t|that|the|this|to|was|what|when|which|with)$/;

/**
 * @param {string} input
 * @param {Repositories} repositories the site's, if they are known
 * @returns {Query}
 */
export function parseQuery(input, repositories = {}) {
  // A number alone is most likely a PR, but among words it is just a number.
  const text = input.slice(0, MAX_LENGTH).replace(PR_ALONE, "#$1");
  const clauses = [...text.matchAll(CLAUSE)];
  /** @type {Query} */
  const query = {
    text: input,
    needs: [],
    wholes: [],
    phrases: [],
    exclusions: [],
    signs: [],
    blank: text.trim() === "",
    cut: input.trimEnd().length > MAX_LENGTH,
    sentence: clauses.filter(([, minus, , bare]) => bare && !minus).length >= SENTENCE_WORDS,
  };
  for (const clause of clauses) addClause(query, clause, repositories);
  dropFillers(query);
  joinNeighbours(query);
  return query;
}

/**
 * @param {Query} query
 * @param {RegExpExecArray} clause
 * @param {Repositories} repositories
 */
function addClause(query, { 0: all, 1: minus, 2: quoted, 3: bare, index, input }, repositories) {
  const flag = bare ? namesIn(all).find(({ type }) => type === "flag") : undefined;
  const text = bare ?? quoted;
  const names = flag ? [flag] : /\s/.test(text) ? [] : namesIn(text);
  const words = split(text).flatMap((compound) => compound.words.map((word) => stem(word.text)));
  const phrase = { text, terms: names.length > 0 ? [names[0].key] : words };
  if (phrase.terms.length === 0) {
    if (text.trim().length > 1 && !query.sentence) query.signs.push(text);
    return;
  }
  if (minus && !flag) {
    query.exclusions.push(phrase);
    return;
  }

  for (const name of names) {
    // Another repository's PR is credited with no change here, but a text may cite it.
    const key = isForeign(name, repositories) ? name.label.slice(1) : name.key;
    addNeed(query, key, !bare || name.type !== "author").name = { ...name, key };
  }
  const first = query.needs.length;
  if (names.length === 0) addWords(query, text, !bare);
  else if (flag) addWords(query, all.slice(flag.label.length), false);
  // Beside other words, a word may say which product is meant.
  if (bare && names.length === 0 && all !== input.trim())
    query.wholes.push({ term: productKey(bare), needs: query.needs.slice(first), typed: false });

  if (!bare) query.phrases.push(phrase);
  else if (index + all.length === input.length) query.needs[query.needs.length - 1].prefix = true;
}

/**
 * @param {Query} query
 * @param {string} word
 * @param {boolean} literal
 */
function addNeed(query, word, literal) {
  /** @type {Need} */
  const need = { word, literal, position: query.needs.length };
  query.needs.push(need);
  return need;
}

/**
 * @param {Query} query
 * @param {string} text
 * @param {boolean} literal
 */
function addWords(query, text, literal) {
  for (const compound of split(text)) {
    const needs = compound.words.flatMap((word) => {
      const parts = word.parts.map((part) => addNeed(query, part.text, literal));
      if (parts.length > 1) query.wholes.push({ term: stem(word.text), needs: parts, typed: true });
      return parts;
    });
    if (compound.words.length > 1) query.wholes.push({ term: stem(compound.text), needs, typed: true });
    // A handle may be typed without its "@".
    const handle = fold(text.slice(compound.start, compound.end)) + AUTHOR_MARK;
    query.wholes.push({ term: handle, needs, typed: false });
  }
}

/**
 * Drops words such as "the", a letter that only starts the next word, and what
 * a sentence repeats, unless they are in an identifier or are all there is.
 * They say little and are the largest downloads.
 * @param {Query} query
 */
function dropFillers(query) {
  const named = new Set(query.wholes.flatMap((whole) => (whole.typed ? whole.needs : [])));
  /** @type {(need: Need, i: number) => boolean} */
  const isFiller = ({ word, prefix }, i) =>
    STOP_WORD.test(word) ||
    (prefix === true && /^[a-z]$/.test(word)) ||
    (query.sentence &&
      (SENTENCE_STOP_WORD.test(word) || query.needs.findIndex((need) => need.word === word) < i));
  const kept = query.needs.filter((need, i) => named.has(need) || !isFiller(need, i));
  if (kept.length === 0) return;
  query.needs = kept;
  query.wholes = query.wholes.filter((whole) => kept.includes(whole.needs[0]));
}

/**
 * Lets "config map" find "configmap".
 * @param {Query} query
 */
function joinNeighbours({ needs, wholes }) {
  for (let i = 1; i < needs.length; i++) {
    const [first, second] = [needs[i - 1], needs[i]];
    const term = stem(first.word + second.word);
    if (
      second.position === first.position + 1 &&
      /^[a-z]/.test(term) &&
      !wholes.some((w) => w.term === term)
    ) {
      wholes.push({ term, needs: [first, second], typed: false });
    }
  }
}
