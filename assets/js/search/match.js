// Decides which documents answer a query.

import { expand } from "./expand.js";
import { rank } from "./rank.js";

/** @import { Query } from "./query.js" */
/** @import { Evidence } from "./rank.js" */
/** @import { Index, Postings } from "./shards.js" */

/**
 * @typedef {object} Matches
 * @property {number[]} ids best first
 * @property {boolean} partial whether no change has all the words
 * @property {Set<string>} terms to highlight
 * @property {{typed: string, found: boolean, words: string[]}[]} corrections
 */

/**
 * @param {Index} index
 * @param {Query} query
 * @returns {Promise<Matches>}
 */
export async function match(index, query) {
  /** @param {string[]} terms */
  const run = (terms) => Promise.all(terms.map((term) => index.postings(term)));
  const [needs, wholes, phrases, exclusions] = await Promise.all([
    Promise.all(query.needs.map(async (need) => ({ need, readings: await expand(index, need) }))),
    Promise.all(
      query.wholes.map(async (whole) => ({ ...whole, postings: await index.postings(whole.term) })),
    ),
    Promise.all(query.phrases.map(run)),
    Promise.all(query.exclusions.map(run)),
  ]);
  /** @param {number} id */
  const allowed = (id) => phrases.every((p) => hasPhrase(p, id)) && !exclusions.some((p) => hasPhrase(p, id));

  // With no words everything matches, unless what was typed is only symbols.
  if (needs.length === 0 && (query.name === "" || exclusions.length > 0)) {
    const { documents } = index.manifest;
    const newestFirst = Array.from({ length: documents }, (_, i) => documents - 1 - i);
    return { ids: newestFirst.filter(allowed), partial: false, terms: new Set(), corrections: [] };
  }
  const evidence = { needs, wholes };
  const { ids, partial } = withMostWords(index, evidence, allowed);
  return {
    ids: rank(index, evidence, ids),
    partial,
    terms: new Set([...needs.flatMap(({ readings }) => readings), ...wholes].map(({ term }) => term)),
    corrections: usedCorrections(evidence, ids),
  };
}

/**
 * Returns the documents that meet as many needs as any change does. Prose
 * does not set the bar, because a long text has most words by chance.
 * @param {Index} index
 * @param {Evidence} evidence
 * @param {(id: number) => boolean} allowed
 */
function withMostWords(index, { needs, wholes }, allowed) {
  const met = new Uint16Array(index.manifest.documents);
  const lastMet = new Int16Array(met.length).fill(-1);
  needs.forEach(({ need, readings }, n) => {
    for (const { postings } of [...readings, ...wholes.filter((whole) => whole.needs.includes(need))]) {
      for (const id of postings.keys()) {
        if (lastMet[id] !== n) met[id]++;
        lastMet[id] = n;
      }
    }
  });

  const candidates = [];
  let [byChange, byProse] = [0, 0];
  for (let id = 0; id < met.length; id++) {
    if (met[id] === 0 || !allowed(id)) continue;
    candidates.push(id);
    if (index.prose.has(id)) byProse = Math.max(byProse, met[id]);
    else byChange = Math.max(byChange, met[id]);
  }
  const bar = byChange || byProse;
  return { ids: candidates.filter((id) => met[id] >= bar), partial: bar > 0 && bar < needs.length };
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
    return words.length > 0 ? { typed: need.word, found: words.length < used.length, words } : [];
  });
}
