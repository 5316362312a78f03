// Finds the terms that can stand for a word: itself, completions, corrections.

import { AUTHOR_MARK, PR_MARK, productsOf } from "./names.js";
import { among } from "./shards.js";
import { stem } from "./stem.js";

/** @import { Need, Query } from "./query.js" */
/** @import { Index, Postings } from "./shards.js" */

/**
 * @typedef {object} Reading
 * @property {string} term
 * @property {Postings} postings
 * @property {number} weight 1 for the word as typed
 * @property {string} [correction] the word that it was corrected to
 */

const COMPLETION_WEIGHT = 0.7;
const CORRECTION_WEIGHT = 0.6;
/** A word in no more documents than this may be a typo that the notes share. */
const FEW = 3;
const MAX_CORRECTIONS = 3;

/**
 * Returns the readings of a word that match anything.
 * @param {Index} index
 * @param {Need} need
 * @param {Query} query
 * @returns {Promise<Reading[]>}
 */
export async function expand(index, need, query) {
  const [typed, completed] = await Promise.all([
    read(index, asTyped(need), 1).then((readings) => inRepository(index, need, readings)),
    completions(index, need).then((terms) => read(index, terms, COMPLETION_WEIGHT)),
  ]);
  const readings = [...typed, ...completed.filter(({ term }) => term !== typed[0]?.term)];
  const matches = readings.reduce((sum, { postings }) => sum + postings.size, 0);
  // In a sentence the other words make up for a typo that a note shares.
  if (need.literal || matches > (query.sentence || need.name ? 0 : FEW)) return readings;

  const corrected = await corrections(index, need, matches > 0, query.needs.length === 1);
  const fresh = corrected.filter(({ term }) => !readings.some((reading) => reading.term === term));
  return [...readings, ...fresh.slice(0, MAX_CORRECTIONS)];
}

/**
 * Products number their PRs apart, so a PR of one repository is not that of another.
 * @param {Index} index
 * @param {Need} need
 * @param {Reading[]} readings
 */
async function inRepository(index, { name }, readings) {
  const { repositories } = index.manifest;
  if (!name?.repository || Object.keys(repositories).length < 2) return readings;
  const own = await index.documentsOf(productsOf(name.repository, repositories));
  return readings
    .map((reading) =>
      own && reading.term.endsWith(PR_MARK)
        ? { ...reading, postings: among(reading.postings, own) }
        : reading,
    )
    .filter(({ postings }) => postings.size > 0);
}

/**
 * A number is both a word in a text and a PR.
 * @param {Need} need
 */
function asTyped({ word, name }) {
  if (name && !word.endsWith(PR_MARK)) return [word];
  const number = /^(\d+)#?$/.exec(word)?.[1];
  return number ? [number, number + PR_MARK] : [stem(word)];
}

/**
 * @param {Index} index
 * @param {string[]} terms
 * @param {number} weight
 * @returns {Promise<Reading[]>}
 */
async function read(index, terms, weight) {
  const readings = await Promise.all(
    [...new Set(terms)].map(async (term) => ({ term, weight, postings: await index.postings(term) })),
  );
  return readings.filter(({ postings }) => postings.size > 0);
}

/**
 * @param {Index} index
 * @param {Need} need
 */
async function completions(index, { word, prefix, name }) {
  if (name?.type === "author") {
    if (!prefix || word.length < 3 || (await index.postings(word)).size > 0) return [];
    return (await index.startingWith(word.slice(0, -1))).terms.filter((term) => term.endsWith(AUTHOR_MARK));
  }
  if (name) return [];
  if (prefix && word.length > 1) return (await index.startingWith(word)).words.map(stem);
  // Wherever it stands, 1.20 finds 1.20.3.
  return /^\d+\.\d+$/.test(word) ? (await index.startingWith(`${word}.`)).words : [];
}

/**
 * Returns the words or handles that are one typo away, the most used first.
 * @param {Index} index
 * @param {Need} need
 * @param {boolean} found whether it matches as it is
 * @param {boolean} alone whether it is the whole query, and so may be a handle without its "@"
 */
async function corrections(index, { word, name }, found, alone) {
  if (name) return neighbours(index, "handles", word.slice(0, -AUTHOR_MARK.length));
  // Short words are one letter from too many others.
  const correctable = found ? /^\p{L}{5,}$/u : /^\p{L}{4,}$/u;
  const words = correctable.test(word) ? await neighbours(index, "spellings", word) : [];
  if (found || !alone || words.length > 0 || !/^\p{L}.{3}/u.test(word)) return words;
  return (await index.postings(word + AUTHOR_MARK)).size > 0 ? [] : neighbours(index, "handles", word);
}

/**
 * @param {Index} index
 * @param {"spellings" | "handles"} list
 * @param {string} word
 * @returns {Promise<Reading[]>}
 */
async function neighbours(index, list, word) {
  const length = [...word].length;
  const lists = await Promise.all([length - 1, length, length + 1].map((n) => index.ofLength(list, n)));
  const near = lists.flat().filter((other) => other && isOneTypoApart(word, other));
  const spellings = new Map(
    near
      .reverse()
      .map((other) => (list === "handles" ? [other + AUTHOR_MARK, `@${other}`] : [stem(other), other])),
  );
  const readings = await read(index, [...spellings.keys()], CORRECTION_WEIGHT);
  return readings
    .map((reading) => ({ ...reading, correction: spellings.get(reading.term) }))
    .sort((a, b) => b.postings.size - a.postings.size);
}

/**
 * Reports whether a letter added, dropped or changed, or two swapped, makes b of a.
 * @param {string} a
 * @param {string} b
 */
function isOneTypoApart(a, b) {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  if (a.length > b.length) return a.slice(i + 1) === b.slice(i);
  if (a.length < b.length) return a.slice(i) === b.slice(i + 1);
  const swapped = a[i] === b[i + 1] && a[i + 1] === b[i];
  const skip = swapped ? 2 : 1;
  return i < a.length && a.slice(i + skip) === b.slice(i + skip);
}
