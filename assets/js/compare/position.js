// Keeps the reading position through Reload and Back. The browser cannot: the rows come
// late, and those out of sight have only a guessed height. So a row is remembered.

/** @typedef {{key?: string, top: number}} Position a row, or else the page, and where its top was */

const SAVE_AFTER_MS = 150;

let pending = false;
let timer = 0;

/**
 * Starts to record the position in each entry of the history.
 * @param {HTMLElement} results
 */
export function watchPosition(results) {
  history.scrollRestoration = "manual";
  const save = () => pending || history.replaceState(positionIn(results), "");
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER_MS);
  });
  addEventListener("click", save, { capture: true });
  // A reader who has moved on is not pulled back.
  for (const type of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    addEventListener(type, () => (pending = false), { passive: true });
  }
}

/**
 * @param {HTMLElement} results
 * @returns {Position}
 */
function positionIn(results) {
  /** @param {Element | undefined} parent */
  const lastPassed = (parent, selector = "*") =>
    [...(parent?.children ?? [])].findLast((child) => child.matches(selector) && topOf(child) <= 0);
  const row = lastPassed(lastPassed(results, "ul"));
  return row instanceof HTMLElement ? { key: row.dataset.key, top: topOf(row) } : { top: -scrollY };
}

/** @param {Element} element */
function topOf(element) {
  return element.getBoundingClientRect().top;
}

/** Asks for the position of the history's current entry, or else of its link to a group. */
export function wantPosition() {
  clearTimeout(timer);
  pending = true;
}

/**
 * Goes to the wanted position if its row is there.
 * @param {boolean} complete whether the page has all its rows
 */
export function restorePosition(complete) {
  if (!pending) return;
  /** @type {Position | null} */
  const position = history.state;
  const marked = position?.key
    ? document.querySelector(`[data-key="${CSS.escape(position.key)}"]`)
    : document.documentElement;
  const target = position ? marked : document.getElementById(location.hash.slice(1));
  if (target) {
    // Its neighbours get their real heights now, and not after the jump.
    const list = target.closest(".later");
    for (const near of [list?.previousElementSibling, list, list?.nextElementSibling])
      near?.classList.remove("later");
    if (!position && target instanceof HTMLDetailsElement) target.open = true;
    if (position) scrollBy(0, topOf(target) - position.top);
    else target.scrollIntoView();
  }
  // Until then, the page may be too short to scroll that far.
  pending = !complete;
}
