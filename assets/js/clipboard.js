const SHOWN_MS = 1500;

/** @param {string | Promise<string>} text */
async function copy(text) {
  if (typeof text === "string") return navigator.clipboard.writeText(text);
  if (typeof ClipboardItem === "undefined") return navigator.clipboard.writeText(await text);
  // Browsers allow copying only just after a click, so the clipboard itself has to wait.
  const blob = text.then((done) => new Blob([done], { type: "text/plain" }));
  // eslint-disable-next-line baseline/use-baseline -- Firefox before 127 has returned above
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/**
 * Makes a button copy a text, and say for a moment whether it did.
 * @param {HTMLElement} button
 * @param {() => string | Promise<string>} text
 */
export function copyOnClick(button, text) {
  const label = button.textContent;
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    try {
      await copy(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Could not copy";
    }
    setTimeout(() => {
      button.textContent = label;
    }, SHOWN_MS);
  });
}
