// Downloads and decodes the index that internal/site/search builds.

import { DownloadError, download } from "../download.js";
import { isAmong } from "./narrow.js";

/**
 * @typedef {object} Manifest
 * @property {number} format
 * @property {Record<string, string[]>} repositories the products of each; "" has those with none
 * @property {number} documents
 * @property {number} averageLength
 * @property {string} prose
 * @property {string} featured
 * @property {number} [hashesPerList] set if bounds, terms and texts lead to lists of shards
 * @property {string[]} bounds
 * @property {string} terms
 * @property {string} spellings
 * @property {string} handles
 * @property {number} textsPerShard
 * @property {string} texts
 * @property {string} filters
 * @property {string} synonyms
 *
 * @typedef {object} Text What a result shows.
 * @property {string} url
 * @property {string} text
 * @property {string} [product] its title
 * @property {string} [title]
 * @property {number[]} [prs]
 * @property {[slug: string, label: string][]} [kinds]
 * @property {string[]} [marks] such as "Reverted in v1.2.4"
 * @property {string[]} [releases]
 * @property {number} [more] how many further releases list it
 * @property {boolean} [action]
 *
 * @typedef {Text & {slug?: string}} Page What a name leads to, with the slug of its product.
 * @typedef {{bounds: string[], terms: string}} TermList
 * @typedef {{terms: string[], postings: string[], words: string, pages?: Record<string, Page[]>}} TermShard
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

const FORMAT = 4;
const HASH_LENGTH = 5;
const LENGTH_CLASSES = 16;
const BASE = 32;
const LAST_DIGIT = 48;
const OTHER_DIGIT = 94;

/** One deployment's index. It downloads each shard once, when first asked. */
export class Index {
  /** @type {Map<string, Promise<any>>} */
  #cache = new Map();
  #folder;
  /** @type {Set<number> | undefined} */
  #scope;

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
    this.featured = new Set(decodeDocuments(manifest.featured));
  }

  /** How many documents it has. */
  get size() {
    return this.#scope?.size ?? this.manifest.documents;
  }

  /** @param {number} id */
  has(id) {
    return this.#scope?.has(id) ?? true;
  }

  /**
   * Returns the index as if it had no other products than these.
   * @param {string[]} products
   */
  async of(products) {
    const part = new Index(this.#folder, this.manifest);
    part.#cache = this.#cache;
    part.#scope = await this.documentsOf(products);
    return part;
  }

  /**
   * Returns the documents of some products, or nothing if the site has only one.
   * @param {string[]} products
   */
  async documentsOf(products) {
    const filter = (await this.filters(["product"])).find(({ key }) => key === "product");
    return filter && new Set(filter.options.filter(isAmong(products)).flatMap((option) => option.documents));
  }

  /**
   * @param {string} term
   * @returns {Promise<Postings>}
   */
  async postings(term) {
    const all = await this.#once(`term ${term}`, async () => {
      const [{ terms, postings }] = await this.#termShards(term, term);
      const at = terms.indexOf(term);
      return decodePostings(at < 0 ? "" : postings[at]);
    });
    return this.#scope ? among(all, this.#scope) : all;
  }

  /**
   * Returns the pages that key names, in all products.
   * @param {string} key
   */
  async pages(key) {
    const [{ pages = {} }] = await this.#termShards(key, key);
    return Object.hasOwn(pages, key) ? pages[key] : [];
  }

  /**
   * Returns the words and the keys of terms that start with prefix.
   * @param {string} prefix
   */
  async startingWith(prefix) {
    const shards = await this.#termShards(prefix, `${prefix}\uffff`);
    /** @param {(shard: TermShard) => string[]} list */
    const starting = (list) => shards.flatMap(list).filter((key) => key.startsWith(prefix));
    return {
      words: starting((shard) => shard.words.split(" ")),
      terms: starting((shard) => shard.terms),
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
    const { texts, textsPerShard, hashesPerList } = this.manifest;
    const n = Math.floor(id / textsPerShard);
    const shard = hashesPerList
      ? this.#shard(await this.#shard(texts, Math.floor(n / hashesPerList)), n % hashesPerList)
      : this.#shard(texts, n);
    return (await shard)[id % textsPerShard];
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

  /** @returns {Promise<{stages: Record<string, number>, latest: Record<string, string>, sigs: Record<string, string>}>} */
  synonyms() {
    return this.#shard(this.manifest.synonyms, 0);
  }

  /**
   * Returns the shards that hold the keys from first to last.
   * @param {string} first
   * @param {string} last
   * @returns {Promise<TermShard[]>}
   */
  async #termShards(first, last) {
    /** @param {TermList} list */
    const covering = ({ bounds, terms }) =>
      bounds.flatMap((bound, n) => (bound > last || bounds[n + 1] <= first ? [] : this.#shard(terms, n)));
    const lists = this.manifest.hashesPerList ? await Promise.all(covering(this.manifest)) : [this.manifest];
    return Promise.all(lists.flatMap(covering));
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

/**
 * Returns the postings of some documents.
 * @param {Postings} postings
 * @param {Set<number>} ids
 * @returns {Postings}
 */
export function among(postings, ids) {
  return new Map([...postings].filter(([id]) => ids.has(id)));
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
