/**
 * Hides the notes that the form's text, kind, SIG and checkbox rule out.
 * Each note's data-filter has words such as "kind:bug sig:node shipped".
 * @param {HTMLFormElement} form
 * @param {HTMLElement} body
 */
export function attachFilter(form, body) {
  const status = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  const notes = [.../** @type {NodeListOf<HTMLElement>} */ (body.querySelectorAll(".note"))].map(
    (element) => ({
      element,
      tags: (element.dataset.filter ?? "").split(" "),
      text: textOf(element).toLowerCase(),
    }),
  );

  function apply() {
    const values = new FormData(form);
    const words = String(values.get("text")).toLowerCase().split(/\s+/).filter(Boolean);
    const tags = ["kind", "sig"]
      .filter((name) => values.get(name))
      .map((name) => `${name}:${values.get(name)}`);
    const freshOnly = values.has("fresh");
    let shown = 0;
    for (const note of notes) {
      const matches =
        words.every((word) => note.text.includes(word)) && tags.every((tag) => note.tags.includes(tag));
      note.element.hidden = !matches || (freshOnly && note.tags.includes("shipped"));
      if (!note.element.hidden) shown++;
    }
    const filtering = words.length > 0 || tags.length > 0 || freshOnly;
    body.classList.toggle("filtering", filtering);
    status.value = filtering ? `${shown} of ${notes.length} notes` : "";
    for (const fold of filtering ? body.querySelectorAll(".fold:has(.note:not([hidden]))") : []) {
      fold.setAttribute("open", "");
    }
  }

  form.addEventListener("input", apply);
  form.addEventListener("submit", (event) => event.preventDefault());
  // A link must never lead to something that the filter hides.
  addEventListener("hashchange", () => {
    const target = document.querySelector(":target");
    if (target && !target.checkVisibility()) {
      form.reset();
      apply();
      target.scrollIntoView();
    }
  });
  // Browsers restore a form when they go back to its page.
  addEventListener("pageshow", apply);
}

/**
 * Returns a note's text and facts, without the controls that every note has.
 * @param {Element} note
 */
function textOf(note) {
  const parts = note.querySelectorAll(".text, .facts > :not(.permalink, .copy)");
  return Array.from(parts, (part) => part.textContent).join(" ");
}
