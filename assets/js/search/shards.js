// Downloads and decodes the index that internal/site/search builds.

import { DownloadError, download } from "../download.js";

/**
 * @typedef {object} Manifest
 * @property {number} format
 * @property {string[]} [repositories]
 * @property {number} documents
 * @property {number} averageLength
 * @property {string} prose
 * @property {string[]} bounds
 * @property {string} terms
 * @property {string} spellings
 * @property {string} handles
 * @property {number} textsPerShard
 * @property {string} texts
 * @property {string} filters
 *
 * @typedef {object} Text What a result shows.
 * @property {string} url
 * @property {string} text
 * @property {string} [title]
 * @property {number[]} [prs]
 * @property {[slug: string, label: string][]} [kinds]
 * @property {string[]} [releases]
 * @property {number} [more] how many further releases list it
 * @property {boolean} [action]
 *
 * @typedef {{terms: string[], postings: string[], words: string, pages?: Record<string, Text>}} TermShard
 * @typedef {{length: number, positions: number[]}} Posting
 * @typedef {Map<number, Posting>} Postings by document
 * @typedef {{value: string, label: string, documents: number[]}} Option
 *
 * @typedef {object} Filter
 * @property {string} key
 * @property {string} label
 * @property {Option[]} options
 * @property {string} [shard] holds the options of a long filter, which has none until they are wanted
 */

const FORMAT = 2;
const HASH_LENGTH = 6;
const LENGTH_CLASSES = 16;
const BASE = 32;
const LAST_DIGIT = 48;
const OTHER_DIGIT = 94;

/** One deployment's index. It downloads each shard once, when first asked. */
export class Index {
  /** @type {Map<string, Promise<any>>} */
  #cache = new Map();
  #folder;

  /** @param {URL} folder */
  static async open(folder) {
    const manifest = await download(new URL("manifest.json", folder));
    if (manifest.format !== FORMAT) throw new DownloadError("the site has changed, so reload this page");
    return new Index(folder, manifest);
  }

  /**
   * @param {URL} folder
   * @param {Manifest} manifest
   */
  constructor(folder, manifest) {
    this.#folder = folder;
    this.manifest = manifest;
    this.prose = new Set(decodeDocuments(manifest.prose));
  }

  /**
   * @param {string} term
   * @returns {Promise<Postings>}
   */
  postings(term) {
    return this.#once(`term ${term}`, async () => {
      const { terms, postings } = await this.#termShard(this.#shardOf(term));
      const at = terms.indexOf(term);
      return decodePostings(at < 0 ? "" : postings[at]);
    });
  }

  /**
   * Returns the page that key names, if any.
   * @param {string} key
   */
  async page(key) {
    const { pages = {} } = await this.#termShard(this.#shardOf(key));
    return Object.hasOwn(pages, key) ? pages[key] : undefined;
  }

  /**
   * Returns the words and the keys of terms that start with prefix.
   * @param {string} prefix
   */
  async startingWith(prefix) {
    const first = this.#shardOf(prefix);
    const length = this.#shardOf(`${prefix}\uffff`) - first + 1;
    const shards = await Promise.all(Array.from({ length }, (_, i) => this.#termShard(first + i)));
    /** @param {(shard: TermShard) => string[]} list */
    const among = (list) => shards.flatMap(list).filter((key) => key.startsWith(prefix));
    return {
      words: among((shard) => shard.words.split(" ")),
      terms: among((shard) => shard.terms),
    };
  }

  /**
   * Returns the words or handles that have so many letters.
   * @param {"spellings" | "handles"} list
   * @param {number} length
   * @returns {Promise<string[]>}
   */
  async ofLength(list, length) {
    const hashes = this.manifest[list];
    if (length * HASH_LENGTH >= hashes.length) return [];
    return this.#once(`${list} ${length}`, async () => (await this.#shard(hashes, length)).split(" "));
  }

  /**
   * @param {number} id
   * @returns {Promise<Text>}
   */
  async text(id) {
    const { texts, textsPerShard } = this.manifest;
    return (await this.#shard(texts, Math.floor(id / textsPerShard)))[id % textsPerShard];
  }

  /**
   * Returns the filters, which are the same objects each time.
   * @param {string[]} keys of the long filters whose options are wanted
   */
  async filters(keys) {
    /** @type {Filter[]} */
    const filters = await this.#once("all filters", async () => {
      /** @type {(Omit<Filter, "options"> & {options?: string[][]})[]} */
      const encoded = await this.#shard(this.manifest.filters, 0);
      return encoded.map((filter) => ({ ...filter, options: decodeOptions(filter.options ?? []) }));
    });
    for (const filter of filters) {
      const { key, shard } = filter;
      if (!shard || !keys.includes(key)) continue;
      filter.options = await this.#once(`options ${shard}`, () => this.#shard(shard, 0).then(decodeOptions));
    }
    return filters;
  }

  /** @param {string} key */
  #shardOf(key) {
    return this.manifest.bounds.findLastIndex((bound) => bound <= key);
  }

  /**
   * @param {number} n
   * @returns {Promise<TermShard>}
   */
  #termShard(n) {
    return this.#shard(this.manifest.terms, n);
  }

  /**
   * @param {string} hashes
   * @param {number} n
   */
  #shard(hashes, n) {
    const hash = hashes.slice(n * HASH_LENGTH, (n + 1) * HASH_LENGTH);
    return this.#once(hash, () => download(new URL(`shards/${hash}.json`, this.#folder), "default"));
  }

  /**
   * @template T
   * @param {string} key
   * @param {() => Promise<T>} load
   * @returns {Promise<T>}
   */
  #once(key, load) {
    const value = this.#cache.get(key) ?? load();
    this.#cache.set(key, value);
    return value;
  }
}

/** @param {string[][]} options */
function decodeOptions(options) {
  return options.map(([value, label, list]) => ({
    value,
    label: label || value,
    documents: decodeDocuments(list),
  }));
}

/** @param {string} encoded */
function decodeNumbers(encoded) {
  const numbers = [];
  for (let i = 0, sum = 0, scale = 1; i < encoded.length; i++) {
    const code = encoded.charCodeAt(i);
    if (code >= OTHER_DIGIT) {
      sum += (code - OTHER_DIGIT) * scale;
      scale *= BASE;
    } else {
      numbers.push(sum + (code - LAST_DIGIT) * scale);
      sum = 0;
      scale = 1;
    }
  }
  return numbers;
}

/** @param {string} encoded */
function decodeDocuments(encoded) {
  let id = -1;
  return decodeNumbers(encoded).map((skipped) => {
    id += skipped + 1;
    return id;
  });
}

/** @param {string} encoded */
function decodePostings(encoded) {
  /** @type {Postings} */
  const postings = new Map();
  const numbers = decodeNumbers(encoded);
  for (let i = 0, id = -1; i < numbers.length; ) {
    id += numbers[i++] + 1;
    const header = numbers[i++];
    const positions = [numbers[i++]];
    for (let more = Math.floor(header / LENGTH_CLASSES); more > 0; more--) {
      positions.push(positions[positions.length - 1] + numbers[i++]);
    }
    postings.set(id, { length: 4 * Math.SQRT2 ** (header % LENGTH_CLASSES), positions });
  }
  return postings;
}
