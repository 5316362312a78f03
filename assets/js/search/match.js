// Decides which documents answer a query.

import { expand } from "./expand.js";
import { PR_MARK } from "./names.js";
import { weigh } from "./rank.js";

/** @import { Name } from "./names.js" */
/** @import { Phrase, Query } from "./query.js" */
/** @import { Evidence, Weights } from "./rank.js" */
/** @import { Index, Postings } from "./shards.js" */

/**
 * @typedef {object} Matches
 * @property {number[]} ids best first
 * @property {Set<number>} complete those that have all the words
 * @property {boolean} partial whether no change has all the words
 * @property {{text: string, ids: number[]}[]} excluded what each exclusion left out
 * @property {boolean} unquoted whether results may lack the quoted phrases
 * @property {Name[]} absent PRs and advisories that the site lacks
 * @property {Set<string>} terms to highlight
 * @property {{typed: string, found: boolean, words: string[]}[]} corrections
 */

/** The share of the best score at which a text answers a sentence without all its words. */
const CLOSE = 0.4;

/**
 * @param {Index} index
 * @param {Query} query
 * @returns {Promise<Matches>}
 */
export async function match(index, query) {
  /** @param {Phrase} phrase */
  const look = async ({ text, terms }) => {
    const run = await Promise.all(terms.map((term) => index.postings(term)));
    return { text, isIn: (/** @type {number} */ id) => hasPhrase(run, id) };
  };
  const [needs, wholes, phrases, exclusions] = await Promise.all([
    Promise.all(query.needs.map(async (need) => ({ need, readings: await expand(index, need, query) }))),
    Promise.all(
      query.wholes.map(async (whole) => ({ ...whole, postings: await index.postings(whole.term) })),
    ),
    Promise.all(query.phrases.map(look)),
    Promise.all(query.exclusions.map(look)),
  ]);
  const evidence = { needs, wholes };
  const weights = weigh(index, evidence);
  const ranked = candidates(index, query, evidence, weights);

  /** @param {number} id */
  const hasPhrases = (id) => phrases.every(({ isIn }) => isIn(id));
  // A pasted message quotes the reader's own names, which the note about it lacks.
  const unquoted = query.sentence && ranked.length > 0 && !hasPhrases(ranked[0]);
  const quoted = unquoted ? ranked : ranked.filter(hasPhrases);
  const allowed = quoted.filter((id) => !exclusions.some(({ isIn }) => isIn(id)));
  const { ids, bar } = best(index, query, weights, allowed);
  const withExcluded = exclusions.length > 0 ? best(index, query, weights, quoted).ids : [];
  return {
    ids,
    complete: new Set(ids.filter((id) => weights.met[id] === needs.length)),
    partial: bar > 0 && bar < needs.length,
    excluded: exclusions.map(({ text, isIn }) => ({ text, ids: withExcluded.filter(isIn) })),
    unquoted,
    absent: absentNames(evidence),
    terms: new Set([...needs.flatMap(({ readings }) => readings), ...wholes].map(({ term }) => term)),
    corrections: usedCorrections(evidence, ids),
  };
}

/**
 * Returns the documents that have any of the words: the best first, and the
 * newest first among equals. If the query names advisories, each has one.
 * @param {Index} index
 * @param {Query} query
 * @param {Evidence} evidence
 * @param {Weights} weights
 */
function candidates(index, query, { needs }, { met, scores }) {
  const { documents } = index.manifest;
  const newestFirst = Array.from({ length: documents }, (_, i) => documents - 1 - i).filter((id) =>
    index.has(id),
  );
  // With no words everything matches, unless what was typed is only symbols.
  if (needs.length === 0) return query.blank || query.exclusions.length > 0 ? newestFirst : [];
  const advisories = needs.filter(({ need }) => need.name?.type === "advisory");
  /** @param {number} id */
  const isNamed = (id) => advisories.some(({ readings }) => readings[0]?.postings.has(id));
  return newestFirst
    .filter((id) => (advisories.length > 0 ? isNamed(id) : met[id] > 0))
    .sort((a, b) => scores[b] - scores[a]);
}

/**
 * Keeps the documents that meet as many needs as any change does, which is
 * the bar. Prose does not set it, because a long text has most words by
 * chance. Where all the words are too much to ask, those that score close to
 * the best stay too.
 * @param {Index} index
 * @param {Query} query
 * @param {Weights} weights
 * @param {number[]} ranked
 */
function best({ prose }, { sentence, needs }, { met, scores }, ranked) {
  /** @param {number[]} ids */
  const most = (ids) => ids.reduce((bar, id) => Math.max(bar, met[id]), 0);
  const bar = most(ranked.filter((id) => !prose.has(id))) || most(ranked);
  const close = sentence || bar < needs.length ? CLOSE * scores[ranked[0]] : Number.POSITIVE_INFINITY;
  return { ids: ranked.filter((id) => met[id] >= bar || scores[id] >= close), bar };
}

/** @param {Evidence} evidence */
function absentNames({ needs }) {
  return needs.flatMap(({ need: { name }, readings }) => {
    if (name?.type === "advisory") return readings.length > 0 ? [] : name;
    return name?.type === "pr" && !readings.some(({ term }) => term.endsWith(PR_MARK)) ? name : [];
  });
}

/**
 * Reports whether the terms follow one another in a document.
 * @param {Postings[]} terms
 * @param {number} id
 */
function hasPhrase(terms, id) {
  let ends = terms[0].get(id)?.positions ?? [];
  for (let i = 1; i < terms.length && ends.length > 0; i++) {
    const before = ends;
    ends = [];
    for (const position of terms[i].get(id)?.positions ?? []) {
      // An identifier covers the positions of all its parts.
      if (before.includes(position - 1) || ends.at(-1) === position - 1) ends.push(position);
    }
  }
  return ends.length > 0;
}

/**
 * Lists the corrections that some result has.
 * @param {Evidence} evidence
 * @param {number[]} ids
 */
function usedCorrections({ needs }, ids) {
  return needs.flatMap(({ need, readings }) => {
    const used = readings.filter(({ postings }) => ids.some((id) => postings.has(id)));
    const words = used.flatMap(({ correction }) => correction ?? []);
    return words.length > 0
      ? { typed: need.name?.label ?? need.word, found: words.length < used.length, words }
      : [];
  });
}
