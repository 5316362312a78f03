// Results as you type, under the search box in the header of every page.

import { element } from "../dom.js";
import { Engine } from "./engine.js";
import { siteURL, writeState } from "./state.js";
import { failure, summary } from "./summary.js";
import { resultLink } from "./view.js";

const RESULTS = 6;
const SNIPPET_LENGTH = 140;

/**
 * Makes input a combobox. Its form still leads to the search page.
 * @param {HTMLInputElement} input
 */
export function attach(input) {
  if (input.getAttribute("role") === "combobox") return;
  const box = new Box(input);
  // The reader may have started to type while this module was loading.
  if (document.activeElement === input) box.search();
}

class Box {
  #input;
  #engine = new Engine(siteURL("search/"));
  #status = element("p", { class: "muted", role: "status" });
  #list = element("div", { id: "search-options", role: "listbox", "aria-label": "Search results" });
  #popup = element("div", { class: "search-popup", hidden: "" }, this.#status, this.#list);
  /** The index of the option that Enter follows, or -1. */
  #selected = -1;
  /** Counts searches, so that a slow one can tell that it was overtaken. */
  #turn = 0;

  /** @param {HTMLInputElement} input */
  constructor(input) {
    this.#input = input;
    input.setAttribute("role", "combobox");
    input.autocomplete = "off";
    input.setAttribute("aria-autocomplete", "list");
    input.setAttribute("aria-expanded", "false");
    input.setAttribute("aria-controls", this.#list.id);
    input.parentElement?.classList.add("search-anchor");
    input.after(this.#popup);

    input.addEventListener("input", () => this.search());
    input.addEventListener("focus", () => this.search());
    input.addEventListener("blur", () => this.#close());
    input.addEventListener("keydown", (event) => this.#onKey(event));
    input.form?.addEventListener("submit", (event) => this.#onSubmit(event));
    // Without this, pressing an option would close the list before the click.
    this.#popup.addEventListener("mousedown", (event) => event.preventDefault());
  }

  async search() {
    const state = { text: this.#input.value, choices: {}, newest: false };
    if (!state.text.trim()) return this.#close();
    const turn = ++this.#turn;
    this.#select(-1);
    const searchPage = siteURL(`search/${writeState(state)}`).href;
    try {
      const answer = await this.#engine.search(state, RESULTS);
      if (turn !== this.#turn) return;
      const options = answer.results.map((result) => resultLink(result, answer.terms, SNIPPET_LENGTH));
      const all = element("a", { class: "result", href: searchPage }, "See all results, with filters");
      this.#open(summary(answer), [...options, all]);
    } catch (error) {
      if (turn !== this.#turn) return;
      const retry = element("a", { class: "result", href: searchPage }, "Try again");
      this.#open(failure(error), [retry]);
    }
  }

  /**
   * @param {string} message
   * @param {HTMLElement[]} options
   */
  #open(message, options) {
    options.forEach((option, i) => {
      Object.assign(option, { id: `search-option-${i}`, tabIndex: -1 });
      option.setAttribute("role", "option");
    });
    this.#list.replaceChildren(...options);
    this.#select(-1);
    this.#popup.hidden = false;
    this.#input.setAttribute("aria-expanded", "true");
    this.#status.textContent = message;
  }

  #close() {
    this.#turn++;
    this.#select(-1);
    this.#popup.hidden = true;
    this.#input.setAttribute("aria-expanded", "false");
  }

  /** @param {number} selected */
  #select(selected) {
    this.#selected = selected;
    const options = [...this.#list.children];
    options.forEach((option, i) => {
      option.setAttribute("aria-selected", String(i === selected));
    });
    if (selected < 0) return this.#input.removeAttribute("aria-activedescendant");
    this.#input.setAttribute("aria-activedescendant", options[selected].id);
    options[selected].scrollIntoView({ block: "nearest" });
  }

  /** @param {SubmitEvent} event */
  #onSubmit(event) {
    if (this.#selected < 0) return;
    event.preventDefault();
    this.#list.querySelectorAll("a")[this.#selected].click();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.isComposing) return;
    if (this.#popup.hidden) {
      if (event.key === "ArrowDown") this.search();
      return;
    }
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    // The input itself is one more stop, between the last option and the first.
    const stops = this.#list.children.length + 1;
    if (step) this.#select(((this.#selected + 1 + step + stops) % stops) - 1);
    else if (event.key === "Escape") this.#close();
    else return;
    event.preventDefault();
  }
}
