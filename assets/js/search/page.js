// The search page: its controls, its results, and the URL that mirrors them.

import { byId, element } from "../dom.js";
import { Engine } from "./engine.js";
import { isAmong } from "./narrow.js";
import { Panel } from "./panel.js";
import { choose, countChoices, readState, siteURL, unknownParameters, writeState } from "./state.js";
import { failure, summary } from "./summary.js";
import { resultLink } from "./view.js";

/** @import { Answer } from "./engine.js" */
/** @import { State } from "./state.js" */

/** @typedef {{limit: number, focused: number, top: number}} Place The results shown, the one in focus, and where the list was. */

const FIRST_RESULTS = 10;
const MORE_RESULTS = 20;
const SNIPPET_LENGTH = 280;
const SAVE_AFTER_MS = 150;

const input = /** @type {HTMLInputElement} */ (byId("site-search"));
const sort = /** @type {HTMLSelectElement} */ (byId("search-sort"));
const [list, status, filters] = ["search-results", "search-status", "search-filters"].map(byId);
const [more, retry, clear] = ["search-more", "search-retry", "search-clear"].map(byId);
const widerSearches = document.getElementById("search-others")?.querySelectorAll("a") ?? [];
/** Set on a product's own search page, which keeps to that product. */
const { product } = input.dataset;

const engine = new Engine(siteURL("search/"));
const panel = new Panel(filters, product ? ["product"] : [], {
  onChange(key, option, chosen) {
    const others = state.choices[key]?.filter((value) => !isAmong([value])(option)) ?? [];
    go({ choices: choose(state.choices, key, chosen ? [...others, option.value] : others) });
  },
  onUnfold(key) {
    unfolded.push(key);
    render();
  },
});

/** @type {string[]} */
const unfolded = [];
/** @type {State} */
let state;
/** How many results to show. The history entry keeps it, for coming back. */
let limit = FIRST_RESULTS;
/** Counts renderings, so that a slow one can tell that it was overtaken. */
let turn = 0;
/** Whether typing made the current history entry, so that more typing replaces it. */
let typing = false;
let saveTimer = 0;

/**
 * @param {Partial<State>} change
 * @param {boolean} typed
 */
function go(change, typed = false) {
  state = { ...state, text: input.value, ...change };
  limit = FIRST_RESULTS;
  render();

  const search = writeState(state);
  const replace = (typing && typed) || search === location.search;
  typing = typed;
  history[replace ? "replaceState" : "pushState"](null, "", search || location.pathname);
}

/** @param {() => void} [onShown] runs once the results are there */
async function render(onShown) {
  const mine = ++turn;
  const chosen = countChoices(state.choices);
  byId("search-chosen").textContent = chosen ? `(${chosen})` : "";
  clear.hidden = chosen === 0;
  for (const link of widerSearches) link.search = writeState({ ...state, choices: {} });
  for (const part of [list, filters]) part.setAttribute("aria-busy", "true");
  const asked = product ? { ...state, choices: choose(state.choices, "product", [product]) } : state;
  try {
    const answer = await engine.search(asked, limit);
    if (mine !== turn) return;
    state.choices = product ? choose(answer.choices, "product", []) : answer.choices;
    showAnswer(answer);
    onShown?.();

    const counted = await engine.count(asked, unfolded);
    if (mine !== turn) return;
    panel.show(counted.filters, counted.counts, state.choices);
  } catch (error) {
    if (mine !== turn) return;
    showFailure(error);
  }
  filters.setAttribute("aria-busy", "false");
}

/** @param {Answer} answer */
function showAnswer(answer) {
  const items = answer.results.map((result) => {
    const attributes = { "data-result": "", "data-prs": result.prs?.join(" ") ?? "" };
    return element("li", attributes, resultLink(result, answer.terms, SNIPPET_LENGTH));
  });
  list.replaceChildren(...items);
  status.textContent = summary(answer, unknownParameters(location.search));
  more.hidden = items.length >= answer.total;
  retry.hidden = true;
  list.setAttribute("aria-busy", "false");
}

/** @param {unknown} error */
function showFailure(error) {
  // If only the counts failed, the results are right and can stay.
  if (list.getAttribute("aria-busy") === "true") {
    list.replaceChildren();
    more.hidden = true;
    list.setAttribute("aria-busy", "false");
  }
  status.textContent = failure(error);
  retry.hidden = false;
}

function links() {
  return [...list.querySelectorAll("a")];
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.isComposing) return;
  const stops = [input, ...links(), ...(more.hidden ? [] : [more])];
  const next = stops[stops.indexOf(/** @type {HTMLElement} */ (event.target)) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/** Keeps the reader's place for Back and Reload. The browser cannot, since the results come late. */
function savePlace() {
  clearTimeout(saveTimer);
  if (list.getAttribute("aria-busy") === "true") return;
  const focused = links().indexOf(/** @type {HTMLAnchorElement} */ (document.activeElement));
  history.replaceState({ limit, focused, top: list.getBoundingClientRect().top }, "");
}

/** @param {Place} place */
function returnTo({ focused, top }) {
  links()[focused]?.focus({ preventScroll: true });
  scrollBy(0, list.getBoundingClientRect().top - top);
}

function restore() {
  /** @type {Place | null} */
  const place = history.state;
  state = readState(location.search);
  limit = place?.limit ?? FIRST_RESULTS;
  input.value = state.text;
  sort.value = state.newest ? "newest" : "relevance";
  typing = false;
  render(() => place && returnTo(place));
}

input.addEventListener("input", () => go({}, true));
input.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  go({});
});
sort.addEventListener("change", () => go({ newest: sort.value === "newest" }));
clear.addEventListener("click", () => {
  go({ choices: {} });
  input.focus();
});
retry.addEventListener("click", () => render(() => links()[0]?.focus()));
more.addEventListener("click", () => {
  const shown = list.children.length;
  limit = shown + MORE_RESULTS;
  savePlace();
  render(() => links()[shown]?.focus());
});
for (const stop of [input, list, more]) stop.addEventListener("keydown", moveFocus);
list.addEventListener("click", savePlace);
addEventListener("scroll", () => {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(savePlace, SAVE_AFTER_MS);
});
addEventListener("popstate", restore);

// On a narrow screen the filters would push the results out of sight.
byId("search-panel").toggleAttribute("open", matchMedia("(min-width: 50rem)").matches);
restore();
if (!location.search && !(history.state?.focused >= 0)) input.focus();
