// Answers a search from the index, whichever page asks.

import { DownloadError } from "../download.js";
import { match } from "./match.js";
import { countOptions, narrow, unknownChoices } from "./narrow.js";
import { namedPages } from "./pages.js";
import { parseQuery } from "./query.js";
import { Index } from "./shards.js";
import { choose } from "./state.js";

/** @import { Matches } from "./match.js" */
/** @import { Text } from "./shards.js" */
/** @import { Choices, State } from "./state.js" */
/** @import { Taken } from "./synonyms.js" */

/**
 * @typedef {object} Found What is left of the matches after the filters.
 * @property {Text[]} results
 * @property {number} total
 * @property {number} filtered how many the filters leave out
 * @property {number} incomplete how many lack some of the words
 * @property {{text: string, count: number}[]} excluded
 * @property {{filter: string, value: string}[]} unknown choices that no filter offers
 * @property {Choices} choices as the filters spell them
 * @property {Taken[]} taken
 * @property {string[]} signs the parts of the query that cannot be searched for
 * @property {boolean} cut whether the end of the query was not read
 * @typedef {Omit<Matches, "ids" | "complete" | "excluded"> & Found} Answer
 */

export class Engine {
  #folder;
  /** @type {Promise<Index> | undefined} */
  #index;
  /** @type {{index: Index, text: string, byProducts: Map<string, Promise<Matches>>} | undefined} */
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
  search({ text, choices: asked, newest }, limit) {
    return this.#withIndex(async (index) => {
      const { choices, taken } = await understood(index, asked);
      const chosen = Object.keys(choices);
      const query = parseQuery(text, index.manifest.repositories);
      const [{ ids, complete, excluded, ...matches }, filters] = await Promise.all([
        this.#match(index, text, choices.product),
        chosen.length > 0 ? index.filters(chosen) : [],
      ]);
      const { pages, ofProduct } = chosen.some((key) => key !== "product")
        ? { pages: [], ofProduct: false }
        : await namedPages(index, query, matches.corrections, choices.product);
      // Whoever names a product's release does not want all the notes that have half of that name.
      const wanted = ofProduct ? ids.filter((id) => complete.has(id)) : ids;
      const kept = narrow(newest ? [...wanted].sort((a, b) => b - a) : wanted, filters, choices);
      const texts = await Promise.all(kept.slice(0, limit).map((id) => index.text(id)));
      // An advisory may lead to the same place as its CVE's page.
      const results = [...pages, ...texts.filter(({ url }) => !pages.some((page) => page.url === url))];
      return {
        ...matches,
        results: results.slice(0, limit),
        total: kept.length - texts.length + results.length,
        partial: matches.partial && !ofProduct,
        filtered: wanted.length - kept.length,
        incomplete: kept.filter((id) => !complete.has(id)).length,
        excluded: excluded.map(({ text, ids }) => ({ text, count: narrow(ids, filters, choices).length })),
        choices,
        taken,
        unknown: unknownChoices(filters, choices),
        absent: pages.length > 0 ? [] : matches.absent,
        signs: query.signs,
        cut: query.cut,
      };
    });
  }

  /**
   * Returns the filters, with the number of matches for each option. It is
   * apart from search so that results need not wait for this download.
   * @param {State} state
   * @param {string[]} unfolded the keys of the long filters that the reader has opened
   */
  count({ text, choices: asked }, unfolded = []) {
    return this.#withIndex(async (index) => {
      const { choices } = await understood(index, asked);
      const keys = [...unfolded, ...Object.keys(choices)];
      const [{ ids }, filters] = await Promise.all([
        this.#match(index, text, choices.product),
        index.filters(keys),
      ]);
      if (!choices.product) return { filters, counts: countOptions(ids, filters, choices) };
      // The other products' counts say what choosing them would add.
      const [all, own] = await Promise.all([this.#match(index, text), index.documentsOf(choices.product)]);
      return {
        filters,
        counts: countOptions([...ids, ...all.ids.filter((id) => !own?.has(id))], filters, choices),
      };
    });
  }

  /**
   * Counting, filtering and showing more all reuse the latest text's matches. Products
   * are chosen first, so that a better match in another hides none of theirs.
   * @param {Index} index
   * @param {string} text
   * @param {string[]} [products]
   */
  #match(index, text, products) {
    if (this.#latest?.index !== index || this.#latest.text !== text)
      this.#latest = { index, text, byProducts: new Map() };
    const find = async () =>
      match(products ? await index.of(products) : index, parseQuery(text, index.manifest.repositories));
    const key = String(products ?? "");
    const matches = this.#latest.byProducts.get(key) ?? find();
    this.#latest.byProducts.set(key, matches);
    return matches;
  }

  /**
   * Runs work, and if a download fails runs it once more from a fresh manifest: a
   * shard that is gone usually means that the site was deployed again.
   * @template T
   * @param {(index: Index) => Promise<T>} work
   */
  #withIndex(work) {
    return this.#attempt(work).catch((error) => {
      if (error instanceof DownloadError) return this.#attempt(work);
      throw error;
    });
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

/**
 * Returns the choices as the filters spell them, without that of a product on a site that has only one.
 * @param {Index} index
 * @param {Choices} asked
 */
async function understood(index, asked) {
  const keys = Object.keys(asked);
  const filters = keys.length > 0 ? await index.filters(keys) : [];
  const choices = filters.some(({ key }) => key === "product") ? asked : choose(asked, "product", []);
  if (unknownChoices(filters, choices).length === 0) return { choices, taken: [] };
  return (await import("./synonyms.js")).respell(index, choices);
}
