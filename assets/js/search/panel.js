// The checkboxes of the search page.

import { element } from "../dom.js";
import { isAmong } from "./narrow.js";

/** @import { Filter, Option } from "./shards.js" */
/** @import { Choices } from "./state.js" */

/**
 * @typedef {object} Listener
 * @property {(key: string, option: Option, chosen: boolean) => void} onChange
 * @property {(key: string) => void} onUnfold is told that a long filter needs its options
 */

export class Panel {
  #container;
  #fixed;
  #listener;
  /** @type {Filter[]} */
  #filters = [];
  /** @type {Group[]} */
  #groups = [];

  /**
   * @param {HTMLElement} container
   * @param {string[]} fixed the keys of the filters that the reader cannot change
   * @param {Listener} listener
   */
  constructor(container, fixed, listener) {
    this.#fixed = fixed;
    this.#container = container;
    this.#listener = listener;
  }

  /**
   * @param {Filter[]} filters
   * @param {Map<Option, number>} counts
   * @param {Choices} choices
   */
  show(filters, counts, choices) {
    if (filters !== this.#filters) {
      this.#filters = filters;
      this.#groups = filters
        .filter(({ key }) => !this.#fixed.includes(key))
        .map((filter) => new Group(filter, choices, this.#listener));
      this.#container.replaceChildren(...this.#groups.map((group) => group.details));
    }
    for (const group of this.#groups) group.update(counts, choices);
  }
}

/** One filter. It draws nothing while folded, since it may list hundreds of releases. */
class Group {
  #filter;
  #listener;
  #list;
  /** @type {Map<Option, number>} */
  #counts = new Map();
  #isChosen;
  /** @type {{option: Option, label: HTMLElement, box: HTMLInputElement, count: Text}[] | undefined} */
  #rows;

  /**
   * @param {Filter} filter
   * @param {Choices} choices
   * @param {Listener} listener
   */
  constructor(filter, choices, listener) {
    this.#filter = filter;
    this.#listener = listener;
    this.#isChosen = isAmong(choices[filter.key]);
    this.#list = element("div", { role: "group", "aria-label": filter.label });
    this.details = element("details", {}, element("summary", {}, filter.label), this.#list);
    this.details.open = !filter.shard || filter.options.some(this.#isChosen);
    this.details.addEventListener("toggle", () => {
      if (this.details.open && filter.options.length === 0) listener.onUnfold(filter.key);
      this.#draw();
    });
  }

  /**
   * @param {Map<Option, number>} counts
   * @param {Choices} choices
   */
  update(counts, choices) {
    this.#counts = counts;
    this.#isChosen = isAmong(choices[this.#filter.key]);
    const { options } = this.#filter;
    const useful =
      options.length === 0 || options.some((option) => counts.get(option) || this.#isChosen(option));
    this.details.hidden = !useful && !this.details.contains(document.activeElement);
    this.#draw();
  }

  /** Changes the rows in place, so that the keyboard's focus stays where it is. */
  #draw() {
    if (!this.details.open || this.#filter.options.length === 0) return;
    this.#rows ??= this.#filter.options.map((option) => this.#addRow(option));
    for (const { option, label, box, count } of this.#rows) {
      const matches = this.#counts.get(option) ?? 0;
      box.checked = this.#isChosen(option);
      count.data = String(matches);
      label.hidden = matches === 0 && !box.checked && box !== document.activeElement;
    }
  }

  /** @param {Option} option */
  #addRow(option) {
    const { key } = this.#filter;
    // The URL holds the choices, so the browser need not save them with each history entry.
    const box = element("input", { type: "checkbox", name: key, value: option.value, autocomplete: "off" });
    box.addEventListener("change", () => this.#listener.onChange(key, option, box.checked));
    const count = new Text();
    const name = element("span", {}, option.label);
    const label = element("label", {}, box, name, " ", element("span", { class: "muted" }, count));
    this.#list.append(label);
    return { option, label, box, count };
  }
}
