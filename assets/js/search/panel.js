// The checkboxes of the search page.

import { isAmong } from "./narrow.js";
import { element } from "./view.js";

/** @import { Filter, Option } from "./shards.js" */
/** @import { Choices } from "./state.js" */

/** @typedef {{option: Option, label: HTMLElement, box: HTMLInputElement, count: HTMLElement}} Row */

/** A filter with more options than this starts folded. */
const MAX_UNFOLDED = 40;

export class Panel {
  #container;
  #onChange;
  /** @type {Filter[]} */
  #filters = [];
  /** @type {{key: string, group: HTMLElement, rows: Row[]}[]} */
  #groups = [];

  /**
   * @param {HTMLElement} container
   * @param {(key: string, option: Option, chosen: boolean) => void} onChange
   */
  constructor(container, onChange) {
    this.#container = container;
    this.#onChange = onChange;
  }

  /**
   * Updates the rows in place, so that the keyboard's focus stays where it is.
   * @param {Filter[]} filters
   * @param {Map<Option, number>} counts
   * @param {Choices} choices
   */
  show(filters, counts, choices) {
    if (filters !== this.#filters) this.#build(filters, choices);
    for (const { key, group, rows } of this.#groups) {
      const isChosen = isAmong(choices[key]);
      for (const { option, label, box, count } of rows) {
        const matches = counts.get(option) ?? 0;
        box.checked = isChosen(option);
        count.textContent = String(matches);
        label.hidden = matches === 0 && !box.checked && box !== document.activeElement;
      }
      group.hidden = rows.every(({ label }) => label.hidden);
    }
  }

  /**
   * @param {Filter[]} filters
   * @param {Choices} choices
   */
  #build(filters, choices) {
    this.#filters = filters;
    this.#groups = filters.map(({ key, label, options }) => {
      const rows = options.map((option) => this.#row(key, option));
      const list = element("div", { role: "group", "aria-label": label }, ...rows.map((row) => row.label));
      const group = element("details", {}, element("summary", {}, label), list);
      group.open = options.length <= MAX_UNFOLDED || options.some(isAmong(choices[key]));
      return { key, group, rows };
    });
    this.#container.replaceChildren(...this.#groups.map(({ group }) => group));
  }

  /**
   * @param {string} key
   * @param {Option} option
   */
  #row(key, option) {
    const box = element("input", { type: "checkbox", name: key, value: option.value });
    box.addEventListener("change", () => this.#onChange(key, option, box.checked));
    const count = element("span", { class: "muted" });
    const label = element("label", {}, box, element("span", {}, option.label), " ", count);
    return { option, label, box, count };
  }
}
