// Finds the terms that can stand for a word: itself, completions, corrections.

import { AUTHOR_MARK, PR_MARK } from "./query.js";
import { stem } from "./stem.js";

/** @import { Need } from "./query.js" */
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
 * @returns {Promise<Reading[]>}
 */
export async function expand(index, need) {
  const [typed, completed] = await Promise.all([
    read(index, asTyped(need.word), 1),
    completions(index, need).then((terms) => read(index, terms, COMPLETION_WEIGHT)),
  ]);
  const readings = [...typed, ...completed.filter(({ term }) => term !== typed[0]?.term)];
  const matches = readings.reduce((sum, { postings }) => sum + postings.size, 0);
  // Short words are one letter from too many others.
  const correctable = matches === 0 ? /^\p{L}{4,}$/u : /^\p{L}{5,}$/u;
  if (need.literal || matches > FEW || !correctable.test(need.word)) return readings;

  const corrected = await corrections(index, need.word);
  const fresh = corrected.filter(({ term }) => !readings.some((reading) => reading.term === term));
  return [...readings, ...fresh.slice(0, MAX_CORRECTIONS)];
}

/**
 * A number is both a word in a text and a PR.
 * @param {string} word
 */
function asTyped(word) {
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
async function completions(index, { word, prefix }) {
  if (word.endsWith(AUTHOR_MARK)) {
    if (!prefix || word.length < 3 || (await index.postings(word)).size > 0) return [];
    return (await index.startingWith(word.slice(0, -1))).terms.filter((term) => term.endsWith(AUTHOR_MARK));
  }
  if (prefix && word.length > 1) return (await index.startingWith(word)).words.map(stem);
  // Wherever it stands, 1.20 finds 1.20.3.
  return /^\d+\.\d+$/.test(word) ? (await index.startingWith(`${word}.`)).words : [];
}

/**
 * Returns the words that are one typo away, the most used first.
 * @param {Index} index
 * @param {string} word
 * @returns {Promise<Reading[]>}
 */
async function corrections(index, word) {
  const length = [...word].length;
  const lists = await Promise.all([length - 1, length, length + 1].map((n) => index.spellings(n)));
  const near = lists.flat().filter((other) => isOneTypoApart(word, other));
  const readings = await read(index, near.map(stem), CORRECTION_WEIGHT);
  return readings
    .map((reading) => ({ ...reading, correction: near.find((other) => stem(other) === reading.term) }))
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
