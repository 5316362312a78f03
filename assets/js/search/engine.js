// Answers a search from the index, whichever page asks.

import { match } from "./match.js";
import { countOptions, narrow } from "./narrow.js";
import { parseQuery } from "./query.js";
import { Index } from "./shards.js";
import { countChoices } from "./state.js";

/** @import { Matches } from "./match.js" */
/** @import { Text } from "./shards.js" */
/** @import { State } from "./state.js" */

/** @typedef {Omit<Matches, "ids"> & {results: Text[], total: number}} Answer */

export class Engine {
  #folder;
  /** @type {Promise<Index> | undefined} */
  #index;
  /** @type {{index: Index, text: string, matches: Promise<Matches>} | undefined} */
  #latest;

  /** @param {URL} folder that holds the manifest */
  constructor(folder) {
    this.#folder = folder;
  }

  /**
   * Returns the first results, up to limit.
   * @param {State} state
   * @param {number} limit
   * @returns {Promise<Answer>}
   */
  search({ text, choices, newest }, limit) {
    return this.#withIndex(async (index) => {
      const filtered = countChoices(choices) > 0;
      const { name } = parseQuery(text);
      const [{ ids, ...matches }, filters, page] = await Promise.all([
        this.#match(index, text),
        filtered ? index.filters() : [],
        filtered || !/^\S+$/.test(name) ? undefined : index.page(name),
      ]);
      const kept = narrow(newest ? ids.toSorted((a, b) => b - a) : ids, filters, choices);
      const texts = await Promise.all(kept.slice(0, limit).map((id) => index.text(id)));
      // An advisory may lead to the same place as its CVE's page.
      const results = page ? [page, ...texts.filter(({ url }) => url !== page.url)] : texts;
      const total = kept.length - texts.length + results.length;
      return { ...matches, results: results.slice(0, limit), total };
    });
  }

  /**
   * Returns the filters, with the number of matches for each option. It is
   * apart from search so that results need not wait for this download.
   * @param {State} state
   */
  count({ text, choices }) {
    return this.#withIndex(async (index) => {
      const [{ ids }, filters] = await Promise.all([this.#match(index, text), index.filters()]);
      return { filters, counts: countOptions(ids, filters, choices) };
    });
  }

  /**
   * Counting, filtering and showing more all reuse the latest text's matches.
   * @param {Index} index
   * @param {string} text
   */
  #match(index, text) {
    if (this.#latest?.index !== index || this.#latest.text !== text) {
      this.#latest = { index, text, matches: match(index, parseQuery(text)) };
    }
    return this.#latest.matches;
  }

  /**
   * Runs work, and if it fails runs it once more from a fresh manifest: a
   * shard that is gone usually means that the site was deployed again.
   * @template T
   * @param {(index: Index) => Promise<T>} work
   */
  #withIndex(work) {
    return this.#attempt(work).catch(() => this.#attempt(work));
  }

  /**
   * An index remembers its failed downloads, so a failure discards it.
   * @template T
   * @param {(index: Index) => Promise<T>} work
   */
  async #attempt(work) {
    this.#index ??= Index.open(this.#folder);
    const opening = this.#index;
    try {
      return await work(await opening);
    } catch (error) {
      if (this.#index === opening) this.#index = undefined;
      throw error;
    }
  }
}
