import { element } from "./dom.js";

/**
 * Hides what the form's text, kind, SIG and checkbox rule out, and names the
 * hidden parts that a reader must not miss. The address holds the form's state.
 * Each note's data-filter has words such as "kind:bug sig:node shipped".
 * @param {HTMLFormElement} form
 * @param {HTMLElement} body
 */
export function attachFilter(form, body) {
  const status = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  const withheld = element("p", { class: "withheld notice", "aria-live": "polite" });
  form.after(withheld);
  const notes = all(body, ".note").map((node) => ({
    node,
    tags: (node.dataset.filter ?? "").split(" "),
    text: textOf(all(node, ".text, .facts > :not(.permalink, .copy)")),
  }));
  const passages = passagesOf(body);
  const chips = all(document, ".chips button");
  const kind = /** @type {HTMLSelectElement | null} */ (form.querySelector("[name=kind]"));

  function apply() {
    const values = new FormData(form);
    const words = String(values.get("text")).toLowerCase().split(/\s+/).filter(Boolean);
    const tags = ["kind", "sig"]
      .filter((name) => values.get(name))
      .map((name) => `${name}:${values.get(name)}`);
    const freshOnly = values.has("fresh");
    for (const part of [...notes, ...passages]) {
      const matches =
        words.every((word) => part.text.includes(word)) && tags.every((tag) => part.tags.includes(tag));
      part.node.hidden = !matches || (freshOnly && part.tags.includes("shipped"));
    }
    const filtering = words.length > 0 || tags.length > 0 || freshOnly;
    body.classList.toggle("filtering", filtering);
    const shown = notes.filter(({ node }) => !node.hidden).length;
    status.value = filtering ? `${shown} of ${notes.length} notes` : "";
    withheld.replaceChildren(...describeWithheld(body));
    for (const chip of chips)
      chip.setAttribute("aria-pressed", String(chip.getAttribute("value") === kind?.value));
    for (const group of all(body, "section, .fold, .chores")) {
      group.hidden = filtering && !group.querySelector(":is(.note, .prose, .modules):not([hidden])");
      if (group instanceof HTMLDetailsElement && !group.hidden && words.length + tags.length > 0)
        group.open = true;
    }
  }

  function change() {
    apply();
    const address = new URL(location.href);
    const values = new FormData(form);
    for (const { name } of fieldsOf(form)) {
      if (values.get(name)) address.searchParams.set(name, String(values.get(name)));
      else address.searchParams.delete(name);
    }
    history.replaceState(history.state, "", address);
  }

  function clear() {
    form.reset();
    change();
  }

  // A link must never lead to something that the filter hides.
  function revealTarget() {
    const target = document.getElementById(location.hash.slice(1));
    if (target && body.matches(".filtering") && target.getClientRects().length === 0) {
      clear();
      target.scrollIntoView();
    }
  }

  form.addEventListener("input", change);
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const chip of chips) {
    chip.addEventListener("click", () => {
      if (kind)
        kind.value = chip.getAttribute("aria-pressed") === "true" ? "" : (chip.getAttribute("value") ?? "");
      change();
    });
  }
  withheld.addEventListener("click", (event) => {
    const { target } = event;
    if (!(target instanceof HTMLAnchorElement)) return;
    event.preventDefault();
    clear();
    location.hash = target.hash;
    document.querySelector(":target")?.scrollIntoView(); // the address may have had that hash already
  });
  addEventListener("hashchange", revealTarget);
  // Browsers restore a form when they go back to its page.
  addEventListener("pageshow", apply);
  fill(form, new URLSearchParams(location.search));
  apply();
  revealTarget();
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function all(parent, selector) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(selector))];
}

/** @param {(Element | null | undefined)[]} nodes */
function textOf(nodes) {
  return nodes.map((node) => node?.textContent?.toLowerCase()).join(" ");
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  return /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ (all(form, "input, select"));
}

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} values
 */
function fill(form, values) {
  for (const field of fieldsOf(form)) {
    const value = values.get(field.name);
    if (value === null) continue;
    if (field instanceof HTMLSelectElement) {
      if ([...field.options].some((option) => option.value === value)) field.value = value;
    } else if (field.type === "checkbox") field.checked = true;
    else field.value = value;
  }
}

/**
 * Returns the nearest section around a node that starts with a heading.
 * @param {Element} node
 * @returns {Element | undefined}
 */
function headedSectionOf(node) {
  const section = node.parentElement?.closest("section, .fold");
  if (!section) return undefined;
  return section.matches(".fold") || section.firstElementChild?.id ? section : headedSectionOf(section);
}

/**
 * Returns the text that is no note. All of it under one heading is matched as a
 * whole and with that heading, so that a CVE's id finds its advisory.
 * @param {HTMLElement} body
 */
function passagesOf(body) {
  /** @type {Map<Element, HTMLElement[]>} */
  const bySection = new Map();
  for (const node of all(body, ".prose, .modules")) {
    const section = headedSectionOf(node) ?? body;
    if (!bySection.has(section)) bySection.set(section, []);
    bySection.get(section)?.push(node);
  }
  return [...bySection].flatMap(([section, nodes]) => {
    const text = textOf([section === body ? null : section.firstElementChild, ...nodes]);
    const tags = section.closest(".security") ? ["kind:security"] : [];
    return nodes.map((node) => ({ node, tags, text }));
  });
}

/**
 * Returns a sentence that links to each section with hidden prose, known
 * issues or urgent notes. The count of notes speaks for the rest.
 * @param {HTMLElement} body
 * @returns {(Node | string)[]}
 */
function describeWithheld(body) {
  const hidden = all(body, ":is(.prose, .modules)[hidden], :is(.security, .action, .issues) .note[hidden]");
  const sections = new Set(
    hidden.map((node) => node.closest(".issues") ?? node.closest(".release-body > :is(section, .fold)")),
  );
  const links = [...sections].map((section) => {
    const heading = section?.querySelector(":is(h2, h3, h4, h5)[id], .label");
    return element(
      "a",
      { href: `#${heading?.id || "main"}` },
      heading?.textContent ?? "the release's own text",
    );
  });
  return links.flatMap((link, i) => [i === 0 ? "The filter also hides some or all of: " : ", ", link]);
}
