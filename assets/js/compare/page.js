// The compare page: shows what the address asks for.

/** @import { Index, ListName, Release } from "./data.js" */
/** @import { Filter } from "./filter.js" */
/** @import { Prepared } from "./sections.js" */
/** @import { Change, Upgrade } from "./upgrade.js" */
import { copyOnClick } from "../clipboard.js";
import { byId, element } from "../dom.js";
import { DownloadError } from "../download.js";
import { published } from "../published.js";
import { checkFilter, Mistake, readEnds, readList, readOutputs } from "./address.js";
import { forget, loadIndex } from "./data.js";
import { describeFilter, namesOf, readFilter, withTags, withWords } from "./filter.js";
import {
  clearCounts,
  foldFilters,
  glanceBox,
  hideFilters,
  setControls,
  showCounts,
  watchForm,
} from "./form.js";
import { restorePosition, wantPosition, watchPosition } from "./position.js";
import { groupLinks, showRows } from "./rows.js";
import { orderOf, prepareSections } from "./sections.js";
import { compare } from "./upgrade.js";
import { caveats, count, describeList, say } from "./words.js";

/**
 * @typedef {object} Shown all that is on the page
 * @property {string} address
 * @property {Index} index
 * @property {Upgrade} upgrade
 * @property {Record<string, Prepared | undefined>} sections by name
 * @property {string[]} taken which release stands for each name that was not its own
 * @property {Filter} filter
 * @property {ListName} list
 * @property {Change[]} changes
 */

const status = byId("compare-status");
const groups = byId("compare-groups");
const results = /** @type {HTMLElement} */ (document.querySelector("[data-results]"));
const extras = byId("compare-extras");
const loading = element("p", { class: "muted" }, "Loading…");

let current = new AbortController();
let shownQuery = "";
let asked = false;
/** @type {Shown | undefined} */
let shown;
/** @type {Pick<Shown, "upgrade" | "sections"> | undefined} */
let compared;

const [copyAll, copySummary] = [byId("compare-copy"), byId("compare-summary")];
const copyButtons = [copyAll, copySummary];
copyOnClick(copyAll, async () => (await import("./report.js")).fullCopy(/** @type {Shown} */ (shown)));
copyOnClick(copySummary, async () => (await import("./report.js")).summaryCopy(/** @type {Shown} */ (shown)));

/** Stops all work for the last address, and makes sure that nothing of it can be copied. */
function begin() {
  current.abort();
  current = new AbortController();
  results.setAttribute("aria-busy", "true");
  for (const button of [...copyButtons, ...results.querySelectorAll(".group button")]) {
    button.toggleAttribute("disabled", true);
  }
  return current.signal;
}

function clear() {
  compared = undefined;
  // It keeps its height, so that the controls below it stay under the pointer.
  glanceBox.style.minHeight = `${glanceBox.offsetHeight}px`;
  for (const part of [glanceBox, groups, results, extras]) part.replaceChildren();
  clearCounts();
}

/**
 * Compares two releases, unless they are those on the page.
 * @param {Index} index
 * @param {Release} from
 * @param {Release} to
 * @param {AbortSignal} signal
 */
async function compareOnce(index, from, to, signal) {
  if (compared?.upgrade.from === from && compared.upgrade.to === to) return compared;
  clear();
  glanceBox.append(loading);
  const upgrade = await compare(index, from, to);
  signal.throwIfAborted();
  const sections = await prepareSections(upgrade, index);
  signal.throwIfAborted();
  compared = { upgrade, sections };
  return compared;
}

/**
 * Works out what the address asks for, and brings the controls into line with it.
 * @param {AbortSignal} signal
 * @returns {Promise<Shown>}
 */
async function answer(signal) {
  const query = new URLSearchParams(location.search);
  const [filter, list] = [readFilter(query), readList(query)];
  setControls(query, filter, list);
  const index = await loadIndex();
  await readOutputs(index, query);
  signal.throwIfAborted();
  if (index.sigForms && Object.hasOwn(index.sigForms, filter.sig)) {
    filter.sig = index.sigForms[filter.sig];
    setControls(query, filter, list);
  }
  const { from, to, taken } = await readEnds(index, query, signal);
  checkFilter(index, filter);
  const { upgrade, sections } = await compareOnce(index, from, to, signal);
  const lists = { ...upgrade.lists };
  for (const name of /** @type {ListName[]} */ (Object.keys(lists))) {
    lists[name] = await withWords(lists[name], filter.text);
  }
  signal.throwIfAborted();
  showCounts(index, lists, filter, list);
  // Not "latest", which a ticket outlives.
  query.set("from", from.name);
  query.set("to", to.name);
  const address = published(`?${query}`);
  return { address, index, upgrade, sections, taken, filter, list, changes: withTags(lists[list], filter) };
}

/**
 * Answers, with new data if the old lacks what the address names. The page may have been open during a publish.
 * @param {AbortSignal} signal
 */
async function answerOrRenew(signal) {
  const mayBeOld = asked;
  asked = true;
  try {
    return await answer(signal);
  } catch (error) {
    if (!(error instanceof Mistake && mayBeOld)) throw error;
    forget();
    return answer(signal);
  }
}

/** @param {Shown} shown */
function describe({ index, upgrade, filter, list, changes }) {
  if (upgrade.from === upgrade.to) return [say("sameEnds", { to: upgrade.to.name })];
  const names = namesOf(index, filter);
  const size =
    names.length > 0
      ? describeFilter({ upgrade, filter, list }, changes, names)
      : [`${count(changes.length, "change")}.`];
  const ends = { from: upgrade.from.name, to: upgrade.to.name };
  const purpose = { new: "", already_had: say("noneHad", ends), missing: say("noneMissing", ends) }[list];
  return [...size, changes.length > 0 ? describeList(upgrade, list)[1] : purpose];
}

/** @param {Shown} shown */
function showGlance({ upgrade, sections, taken }) {
  const notes = [upgrade.from.gap ?? "", ...caveats(upgrade, taken)];
  const general = sections.glance ? notes.pop() : "";
  notes.push(sections.prose?.brief?.() ?? "");
  const check = element("a", { href: "#audit-text" }, "Check your own files");
  glanceBox.replaceChildren(
    ...(sections.glance?.nodes ?? []),
    ...(notes.some(Boolean) ? [element("p", { class: "notice" }, notes.join(" "))] : []),
    element("p", { class: "muted" }, `${general} `, check),
  );
  reveal();
}

/** Shows the controls below the glance. They wait for its height, so that they never jump. */
function reveal() {
  glanceBox.style.minHeight = "";
  document.querySelector(".compare")?.classList.remove("loading");
}

/**
 * Shows the changes and the sections around them.
 * @param {Shown} shown
 * @param {AbortSignal} signal
 */
async function showParts(shown, signal) {
  for (const part of [results, extras]) part.replaceChildren();
  let parent = results;
  for (const name of orderOf(shown)) {
    if (name === "actions" || name === "changes") {
      for await (const _ of showRows(results, shown, name, signal)) restorePosition(false);
      signal.throwIfAborted();
    } else if (name === "whole" && shown.sections.glance) {
      parent.append(element("h2", { class: "whole" }, say("wholeTitle")));
    } else {
      parent.append(...(shown.sections[name]?.nodes ?? []));
    }
    if (name === "changes") parent = extras;
  }
}

/** @param {unknown} error */
function showFailure(error) {
  clear();
  hideFilters(false);
  reveal();
  for (const button of copyButtons) button.hidden = true;
  status.classList.add("error");
  if (error instanceof Mistake) {
    status.replaceChildren(`${error.message} `, error.cure);
  } else if (error instanceof DownloadError) {
    const retry = element("button", { type: "button" }, "Try again");
    retry.addEventListener("click", show);
    status.replaceChildren(`The release notes could not be loaded: ${error.message}. `, retry);
  } else {
    status.replaceChildren("This page has a fault, and cannot compare these releases.");
    reportError(error);
  }
}

async function show() {
  const signal = begin();
  shownQuery = location.search;
  status.classList.remove("error");
  status.textContent = "Loading…";
  try {
    shown = await answerOrRenew(signal);
    hideFilters(shown.upgrade.from === shown.upgrade.to);
    showGlance(shown);
    status.textContent = describe(shown).filter(Boolean).join(" ");
    for (const button of copyButtons) Object.assign(button, { hidden: false, disabled: false });
    groups.replaceChildren(...groupLinks(shown));
    await showParts(shown, signal);
    restorePosition(true);
  } catch (error) {
    if (signal.aborted) return;
    showFailure(error);
  }
  results.setAttribute("aria-busy", "false");
}

/**
 * Follows a link of the glance without loading the page again.
 * @param {MouseEvent} event
 */
function follow(event) {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link || link.search === location.search || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  wantPosition();
  show();
}

glanceBox.append(loading);
foldFilters(readFilter(new URLSearchParams(location.search)));
watchForm(begin, show);
watchPosition(results);
// The audit has met data of a newer build.
addEventListener("outdated", show);
glanceBox.addEventListener("click", follow);
addEventListener("popstate", () => {
  wantPosition();
  // A jump to a group also counts as a step in the history.
  if (location.search === shownQuery && results.matches("[aria-busy=false]")) restorePosition(true);
  else show();
});
wantPosition();
show();
