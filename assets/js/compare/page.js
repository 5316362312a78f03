// The compare page: shows what the address asks for.

/** @import { Index, ListName, Release } from "./data.js" */
/** @import { Filter } from "./filter.js" */
/** @import { Prepared } from "./sections.js" */
/** @import { Change, Upgrade } from "./upgrade.js" */
import { copyOnClick } from "../clipboard.js";
import { byId, element } from "../dom.js";
import { DownloadError } from "../download.js";
import { checkFilter, Mistake, readEnds, readList } from "./address.js";
import { forget, loadIndex } from "./data.js";
import { leftOut, namesOf, readFilter, withTags, withWords } from "./filter.js";
import { clearCounts, foldFilters, setControls, showCounts, watchForm } from "./form.js";
import { restorePosition, wantPosition, watchPosition } from "./position.js";
import { fullCopy, summaryCopy } from "./report.js";
import { groupLinks, showRows } from "./rows.js";
import { prepareSections } from "./sections.js";
import { compare } from "./upgrade.js";
import { caveat, count, describeList, draftWarnings, say } from "./words.js";

/**
 * @typedef {object} Shown all that is on the page
 * @property {string} address
 * @property {Index} index
 * @property {Upgrade} upgrade
 * @property {{before: Prepared[], after: Prepared[]}} sections
 * @property {string[]} taken which release stands for each name that was not its own
 * @property {Filter} filter
 * @property {ListName} list
 * @property {Change[]} changes
 */

const status = byId("compare-status");
const groups = byId("compare-groups");
const results = /** @type {HTMLElement} */ (document.querySelector("[data-results]"));
const [before, after] = [element("div", { id: "compare-lead" }), byId("compare-extras")];
(groups.closest("nav") ?? results).before(before);

let current = new AbortController();
let shownQuery = "";
let asked = false;
/** @type {Shown | undefined} */
let shown;
/** @type {Pick<Shown, "upgrade" | "sections"> | undefined} */
let compared;

const [copyAll, copySummary] = [byId("compare-copy"), byId("compare-summary")];
const copyButtons = [copyAll, copySummary];
copyOnClick(copyAll, () => fullCopy(/** @type {Shown} */ (shown)));
copyOnClick(copySummary, () => summaryCopy(/** @type {Shown} */ (shown)));

/** Stops all work for the last address, and makes sure that nothing of it can be copied. */
function begin() {
  current.abort();
  current = new AbortController();
  results.ariaBusy = "true";
  for (const button of [...copyButtons, ...results.querySelectorAll(".group button")]) {
    button.toggleAttribute("disabled", true);
  }
  return current.signal;
}

function clear() {
  compared = undefined;
  for (const part of [before, groups, results, after]) part.replaceChildren();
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
  const upgrade = await compare(index, from, to);
  signal.throwIfAborted();
  const sections = await prepareSections(upgrade, index);
  signal.throwIfAborted();
  before.append(...sections.before.flatMap((section) => section.nodes));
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
  signal.throwIfAborted();
  if (index.sigForms && Object.hasOwn(index.sigForms, filter.sig)) {
    filter.sig = index.sigForms[filter.sig];
    setControls(query, filter, list);
  }
  const { from, to, taken } = readEnds(index, query);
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
  const address = new URL(`?${query}`, location.href).href;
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
function describe({ index, upgrade, taken, filter, list, changes }) {
  if (upgrade.from === upgrade.to) return [...taken, say("sameEnds", { to: upgrade.to.name })];
  const sentences = [...taken, ...draftWarnings(upgrade), `${count(changes.length, "change")}.`];
  if (changes.length > 0) sentences.push(describeList(upgrade, list)[1]);
  const names = namesOf(index, filter);
  if (names.length > 0) sentences.push(`Filtered to ${names.join(", ")}.`);
  if (list !== "new") return sentences;
  if (names.length > 0) sentences.push(leftOut(upgrade, changes));
  if (changes.some((change) => change.prereleaseOnly)) {
    sentences.push(
      "“Pre-release only” marks a note that its final release does not repeat: it may have been taken back.",
    );
  }
  return [...sentences, caveat(upgrade)];
}

/** @param {unknown} error */
function showFailure(error) {
  clear();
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
    status.textContent = describe(shown).join(" ");
    for (const button of copyButtons) Object.assign(button, { hidden: false, disabled: false });
    groups.replaceChildren(...groupLinks(shown));
    for (const part of [results, after]) part.replaceChildren();
    for await (const _ of showRows(results, shown, signal)) restorePosition(false);
    signal.throwIfAborted();
    if (shown.list === "new") after.append(...shown.sections.after.flatMap((section) => section.nodes));
    restorePosition(true);
  } catch (error) {
    if (signal.aborted) return;
    showFailure(error);
  }
  results.ariaBusy = "false";
}

foldFilters(readFilter(new URLSearchParams(location.search)));
watchForm(begin, show);
watchPosition(results);
// The audit has met data of a newer build.
before.addEventListener("outdated", show);
addEventListener("popstate", () => {
  wantPosition();
  // A jump to a group also counts as a step in the history.
  if (location.search === shownQuery && results.ariaBusy === "false") restorePosition(true);
  else show();
});
wantPosition();
show();
