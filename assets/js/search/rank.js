// Scores documents by BM25, with extra for identifiers and for words in order.

import { PR_MARK } from "./names.js";

/** @import { Reading } from "./expand.js" */
/** @import { Need, Whole } from "./query.js" */
/** @import { Index, Posting, Postings } from "./shards.js" */

/**
 * @typedef {object} Evidence A query with the postings of its terms.
 * @property {{need: Need, readings: Reading[]}[]} needs
 * @property {(Whole & {postings: Postings})[]} wholes
 * @typedef {object} Weights By document.
 * @property {Float64Array} scores
 * @property {Uint16Array} met how many of the needs it meets
 * @typedef {{score: number, positions: number[]}} Hit
 */

/** BM25's k1. It is low, because a note that repeats a word is no more about it. */
const SATURATION = 0.7;
/** BM25's b. */
const LENGTH_PENALTY = 0.6;
const PHRASE_WEIGHT = 0.6;
/** For a whole that the query only implies, such as two words run together. */
const IMPLIED_WEIGHT = 0.9;
/** For an identifier, on top of its parts. */
const IDENTIFIER_WEIGHT = 1;
const PROSE_WEIGHT = 0.8;
/** A guide or an announcement says more on its subject than one note does. */
const FEATURED_WEIGHT = 1.25;
/** More than any text can score. */
const NAMED_PR = 1e6;

/**
 * @param {Index} index
 * @param {Evidence} evidence
 * @returns {Weights}
 */
export function weigh(index, { needs, wholes }) {
  const { documents, averageLength } = index.manifest;
  /** @param {number} count of documents with a term */
  const rarity = (count) => Math.log(1 + (Math.max(index.size - count, 0) + 0.5) / (count + 0.5));
  /** @param {Posting} posting */
  const density = ({ length, positions: { length: count } }) =>
    (count * (SATURATION + 1)) /
    (count + SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length) / averageLength));

  const columns = needs.map(({ need, readings }) => {
    // Guesses share the rarity of all readings, or the oddest guess would win.
    const shared = rarity(readings.reduce((sum, { postings }) => sum + postings.size, 0));
    /** @type {Map<number, Hit>} */
    const hits = new Map();
    /** @type {(postings: Postings, weight: number) => void} */
    const offer = (postings, weight) =>
      postings.forEach((posting, id) => {
        const score = weight * density(posting);
        if (score > (hits.get(id)?.score ?? 0)) hits.set(id, { score, positions: posting.positions });
      });
    for (const { term, postings, weight } of readings) {
      if (term === need.word && term.endsWith(PR_MARK)) offer(postings, NAMED_PR);
      else offer(postings, weight === 1 ? rarity(postings.size) : weight * shared);
    }
    for (const whole of wholes) {
      if (whole.needs.includes(need))
        offer(whole.postings, IMPLIED_WEIGHT * Math.min(shared, rarity(whole.postings.size)));
    }
    // The parts of a long identifier come together, so each says less than a word does.
    const parts = wholes.findLast((whole) => whole.typed && whole.needs.includes(need))?.needs.length ?? 1;
    return { weight: 1 / Math.sqrt(parts), position: need.position, rarity: shared, hits };
  });

  const scores = new Float64Array(documents);
  const met = new Uint16Array(documents);
  columns.forEach((column, i) => {
    const previous = columns[i - 1];
    for (const [id, hit] of column.hits) {
      met[id]++;
      const before = previous?.hits.get(id);
      const near = before
        ? closeness(before.positions, hit.positions, column.position - previous.position)
        : 0;
      const inOrder = near && (PHRASE_WEIGHT * near * (column.rarity + previous.rarity)) / 2;
      scores[id] += column.weight * (hit.score + inOrder);
    }
  });
  for (const { postings } of wholes.filter((whole) => whole.typed)) {
    for (const id of postings.keys()) scores[id] += IDENTIFIER_WEIGHT * rarity(postings.size);
  }
  /** @param {number} id */
  const standing = (id) => {
    if (index.featured.has(id)) return FEATURED_WEIGHT;
    return index.prose.has(id) ? PROSE_WEIGHT : 1;
  };
  // Having many of the words says more than having one rare word does.
  const weighted = scores.map((score, id) => score && score * Math.sqrt(met[id]) * standing(id));
  return { scores: weighted, met };
}

/**
 * Returns 1 if two words stand as they do in the query, and less the further
 * apart they are.
 * @param {number[]} firsts
 * @param {number[]} seconds
 * @param {number} gap between them in the query
 */
function closeness(firsts, seconds, gap) {
  let slack = Number.POSITIVE_INFINITY;
  for (const first of firsts) {
    for (const second of seconds) {
      slack = Math.min(slack, second > first ? Math.max(second - first - gap, 0) : first - second + 1);
    }
  }
  return 1 / (1 + slack);
}
