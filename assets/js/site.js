// What every page has: the theme switch, pictures, the search box, long notes, and links to notes.

const root = document.documentElement;

/**
 * Makes each <picture> follow the theme switch. By itself it knows only the system's choice.
 * @param {ParentNode} parent
 */
function followTheme(parent) {
  for (const source of parent.querySelectorAll("source")) {
    source.dataset.media ??= source.media;
    const media = source.dataset.media.replace(/prefers-color-scheme:\s*(\w+)/, (asked, scheme) =>
      root.dataset.theme ? `${scheme === root.dataset.theme ? "min" : "max"}-width: 0` : asked,
    );
    if (source.media !== media) source.media = media;
  }
}

followTheme(document);
document.addEventListener(
  "load",
  ({ target }) => {
    if (!(target instanceof HTMLImageElement)) return;
    if (target.parentNode instanceof HTMLPictureElement) followTheme(target.parentNode); // a script may have added it
    // Below the screen, a picture from another host can take its own size and move nothing that is seen.
    const block = target.closest("table") ?? target.closest("p, li, .text");
    if (block && block.getBoundingClientRect().top > innerHeight) target.classList.remove("unmeasured");
  },
  true,
);

document.querySelector(".theme")?.addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  // Choosing what the system has goes back to following the system.
  root.dataset.theme = theme === system ? "" : theme;
  followTheme(document);
  try {
    localStorage.theme = root.dataset.theme;
  } catch {
    // Without storage the choice lasts for this page.
  }
});

const search = /** @type {HTMLInputElement | null} */ (document.getElementById("site-search"));

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, select, textarea");
  if (event.key === "/" && !typing && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    search?.focus();
  }
});

if (search?.closest(".site-header")) {
  search.addEventListener("focus", async () => (await import("./search/box.js")).attach(search), {
    once: true,
  });
}

if (document.querySelector(".support")) import("./support.js").then((support) => support.markPast());

if (location.search && document.querySelector(".home")) {
  import("./search/relnotes.js").then((relnotes) => relnotes.redirect());
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.matches(".expand")) {
    const expand = target.getAttribute("aria-expanded") !== "true";
    target.setAttribute("aria-expanded", String(expand));
    target.textContent = expand ? "Show less" : "Show all";
    if (!expand) target.scrollIntoView({ block: "nearest" });
  }
});

const finalsOnly = document.querySelector("[name=finals]");
if (finalsOnly instanceof HTMLInputElement) {
  // For browsers whose stylesheet cannot see the checkbox.
  const mirror = () => root.classList.toggle("finals-only", finalsOnly.checked);
  finalsOnly.addEventListener("change", mirror);
  try {
    finalsOnly.checked = localStorage.finalsOnly === "true";
    mirror();
    finalsOnly.addEventListener("change", () =>
      localStorage.setItem("finalsOnly", String(finalsOnly.checked)),
    );
  } catch {
    // Without storage the choice lasts for this page.
  }
}

document.addEventListener("click", ({ target }) => {
  const switcher = document.querySelector(".switcher[open]");
  if (target instanceof Node && !switcher?.contains(target)) switcher?.removeAttribute("open");
});

/** Opens the folded sections around the element that the address names. */
function revealTarget() {
  const target = document.querySelector(":target") ?? document.getElementById(location.hash.slice(1));
  let opened = false;
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) {
    opened ||= !fold.open;
    fold.open = true;
  }
  if (opened) target?.scrollIntoView();
}

addEventListener("hashchange", revealTarget);
revealTarget();
