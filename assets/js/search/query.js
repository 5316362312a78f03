// Reads the query syntax.

import { fold, split } from "./split.js";
import { stem } from "./stem.js";

/**
 * @typedef {object} Need One word that a result should have.
 * @property {string} word folded, or the key of a handle or PR
 * @property {number} position among the query's words
 * @property {boolean} literal whether to leave it uncorrected
 * @property {boolean} [prefix] whether it may be the start of a longer word
 *
 * @typedef {object} Whole A term that meets several needs at once.
 * @property {string} term
 * @property {Need[]} needs
 * @property {boolean} typed whether the query spells it as one identifier
 *
 * @typedef {object} Query
 * @property {Need[]} needs
 * @property {Whole[]} wholes
 * @property {string[][]} phrases runs of terms that a result must have
 * @property {string[][]} exclusions runs of terms that it must not have
 * @property {string} name the key of the page that the query may name
 */

export const AUTHOR_MARK = "@";
export const PR_MARK = "#";

/** Bounds the downloads that a pasted paragraph can start. */
const MAX_LENGTH = 300;
/** A lone "-" excludes, and "--" starts a flag. Phones type curly quotes. */
const CLAUSE = /(-(?!-))?(?:["“”]([^"“”]*)["“”]?|([^\s"“”]+))/g;
const STOP_WORD =
  /^(an?|and|are|as|at|be|by|do|does|for|from|how|in|is|it|its|of|on|or|s|t|that|the|this|to|was|what|when|which|with)$/;

/**
 * @param {string} input
 * @returns {Query}
 */
export function parseQuery(input) {
  const text = input.slice(0, MAX_LENGTH);
  const name = text.trim();
  /** @type {Query} */
  const query = { needs: [], wholes: [], phrases: [], exclusions: [], name: markedKey(name) ?? fold(name) };
  for (const clause of text.matchAll(CLAUSE)) {
    const [all, minus, quoted, bare] = clause;
    // A number alone is most likely a PR, but among words it is just a number.
    const key = markedKey(/^\d+$/.test(name) ? `#${name}` : (bare ?? quoted));
    const terms = key ? [key] : split(bare ?? quoted).flatMap((c) => c.words.map((word) => stem(word.text)));
    if (terms.length === 0) continue;
    if (minus) {
      query.exclusions.push(terms);
      continue;
    }
    if (key) addNeed(query, key, true);
    else addWords(query, bare ?? quoted, !bare);
    if (!bare) query.phrases.push(terms);
    else if (clause.index + all.length === text.length) query.needs[query.needs.length - 1].prefix = true;
  }
  dropFillers(query);
  joinNeighbours(query);
  return query;
}

/**
 * Returns the key of "@handle" or "#123".
 * @param {string} text
 */
function markedKey(text) {
  const match = /^@([^\s@,]+),?$|^#(\d+),?$/.exec(text);
  if (!match) return undefined;
  return match[1] ? fold(match[1]) + AUTHOR_MARK : match[2] + PR_MARK;
}

/**
 * @param {Query} query
 * @param {string} word
 * @param {boolean} literal
 */
function addNeed(query, word, literal) {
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
 * Drops words such as "the", and a letter that only starts the next word,
 * unless they are in an identifier or are all there is. They say little and
 * are the largest downloads.
 * @param {Query} query
 */
function dropFillers(query) {
  const named = new Set(query.wholes.flatMap((whole) => (whole.typed ? whole.needs : [])));
  const kept = query.needs.filter(
    (need) => named.has(need) || !(STOP_WORD.test(need.word) || (need.prefix && /^[a-z]$/.test(need.word))),
  );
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
