// The compare page's controls.

/** @import { Index, ListName } from "./data.js" */
/** @import { Filter } from "./filter.js" */
/** @import { Change } from "./upgrade.js" */
import { element } from "../dom.js";
import { loadIndex } from "./data.js";
import { isSet, withTags } from "./filter.js";

const TYPING_PAUSE_MS = 200;

const form = /** @type {HTMLFormElement} */ (document.querySelector(".compare form"));

/** @param {string} name */
export const picker = (name) => /** @type {HTMLSelectElement} */ (form.querySelector(`select[name=${name}]`));
/** @param {string} selector */
const input = (selector) => /** @type {HTMLInputElement} */ (form.querySelector(`input${selector}`));

// These are made here, so that a theme's own copy of the template has them too.
export const glanceBox = element("div", { class: "glance" });
form.querySelector("details")?.before(glanceBox);
const removals = element("input", { type: "checkbox", name: "removals", value: "1" });
input("[name=security]").parentElement?.after(
  element("label", {}, removals, " Removals ", element("span", {})),
);

/**
 * Sets a picker. A page from the browser's cache lacks the releases that were published since.
 * @param {"from" | "to"} end
 * @param {string} name
 */
export function pickRelease(end, name) {
  const select = picker(end);
  select.value = name;
  if (select.selectedIndex < 0) select.prepend(new Option(name, name, false, true));
}

/**
 * Puts each change of a control in the address. One run of typing is one step in the history.
 * @param {() => void} begin is called as soon as what is shown is out of date
 * @param {() => void} show is called once the address is new
 */
export function watchForm(begin, show) {
  let timer = 0;
  let typing = false;
  /**
   * @param {boolean} typed
   * @param {string} [from] in the place of its picker's value
   */
  function submit(typed, from) {
    clearTimeout(timer);
    const query = new URLSearchParams();
    for (const [name, value] of new FormData(form)) {
      if (value && !(name === "list" && value === "new")) query.set(name, String(value));
    }
    if (from) query.set("from", from);
    history[typed && typing ? "replaceState" : "pushState"](null, "", `?${query}`);
    typing = typed;
    show();
  }
  const text = input("[name=q]");
  text.addEventListener("input", () => {
    begin();
    clearTimeout(timer);
    timer = setTimeout(() => submit(true), TYPING_PAUSE_MS);
  });
  const pasted = input("#compare-pasted");
  /** @param {string} output of which only the version may reach the address: the rest can name hosts and users */
  async function submitVersionIn(output) {
    const index = await loadIndex().catch(() => undefined);
    const { versionIn } = await import("./pasted.js");
    const from = versionIn(output, index?.product ?? "").trim();
    const isName = /^[\w.+-]+$|^v?\d\S* \w+$/.test(from);
    pasted.value = isName ? "" : output;
    pasted.setCustomValidity(
      isName || !from ? "" : "No version of this project was found here. Try one like 1.2.3.",
    );
    if (isName) submit(false, from);
    else pasted.reportValidity();
  }
  pasted.addEventListener("input", () => pasted.setCustomValidity(""));
  // A box of one line may drop the line breaks of a tool's output, or all but its first line.
  pasted.addEventListener("paste", (event) => {
    const output = event.clipboardData?.getData("text") ?? "";
    if (!/\S\s+\S/.test(output)) return;
    event.preventDefault();
    submitVersionIn(output);
  });
  form.addEventListener("change", ({ target }) => {
    if (target === pasted) submitVersionIn(pasted.value);
    else if (target !== text) submit(false);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("popstate", () => {
    typing = false;
    clearTimeout(timer);
  });
}

/**
 * Sets the controls that need no data, and clears the counts.
 * @param {URLSearchParams} query
 * @param {Filter} filter
 * @param {ListName} list
 */
export function setControls(query, filter, list) {
  input("[name=q]").value = query.get("q") ?? "";
  input("[name=action]").checked = filter.action;
  input("[name=security]").checked = filter.security;
  removals.checked = filter.removals;
  input(`[name=list][value=${list}]`).checked = true;
  // Until their values are counted, these must still hand on what the address has.
  for (const name of /** @type {const} */ (["kind", "sig"])) {
    const select = picker(name);
    select.value = filter[name];
    if (select.selectedIndex < 0) select.add(new Option(filter[name], filter[name], false, true));
  }
}

/**
 * Folds the filters on a phone, where they would fill the first screen, unless one is on.
 * @param {Filter} filter
 */
export function foldFilters(filter) {
  const narrow = matchMedia("(max-width: 44rem)");
  const details = /** @type {HTMLDetailsElement} */ (form.querySelector("details"));
  details.toggleAttribute("open", !narrow.matches || isSet(filter));
  narrow.addEventListener("change", () => details.toggleAttribute("open", true));
}

/** @param {boolean} hidden whether there are no changes to filter, as when both versions are the same */
export function hideFilters(hidden) {
  for (const part of form.querySelectorAll(".narrowing, .tabs")) part.toggleAttribute("hidden", hidden);
}

export function clearCounts() {
  for (const count of form.querySelectorAll("label > span")) count.replaceChildren();
}

/**
 * Shows beside each choice how many changes it would leave.
 * @param {Index} index
 * @param {Record<ListName, Change[]>} lists narrowed by the filter's text alone
 * @param {Filter} filter
 * @param {ListName} list
 */
export function showCounts(index, lists, filter, list) {
  /** @param {Partial<Filter>} change */
  const leftBy = (change) => withTags(lists[list], { ...filter, ...change });
  fillSelect("kind", index.kinds, leftBy({ kind: "" }), filter.kind);
  fillSelect("sig", index.sigs, leftBy({ sig: "" }), filter.sig);
  /** @type {[string, Change[]][]} */
  const counts = [
    ["[name=action]", leftBy({ action: true })],
    ["[name=security]", leftBy({ security: true })],
    ["[name=removals]", leftBy({ removals: true })],
  ];
  for (const [name, changes] of Object.entries(lists))
    counts.push([`[value=${name}]`, withTags(changes, filter)]);
  for (const [selector, changes] of counts)
    input(selector).nextElementSibling?.replaceChildren(`${changes.length}`);
}

/**
 * @param {string} name
 * @param {Record<string, string>} labels
 * @param {Change[]} changes
 * @param {string} chosen
 */
function fillSelect(name, labels, changes, chosen) {
  const counts = new Map(chosen ? [[chosen, 0]] : []);
  for (const tag of changes.flatMap((change) => change.tags).filter((tag) => tag.startsWith(`${name}:`))) {
    const value = tag.slice(name.length + 1);
    counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  const options = [...counts].sort().map(([value, n]) => new Option(`${labels[value]} (${n})`, value));
  const select = picker(name);
  select.replaceChildren(select.options[0], ...options);
  select.value = chosen;
  select.hidden = Object.keys(labels).length === 0;
}
