const SHOWN_MS = 1500;

/**
 * Makes a button copy a text, and say for a moment whether it did.
 * @param {HTMLElement} button
 * @param {() => string} text
 */
export function copyOnClick(button, text) {
  const label = button.textContent;
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "The browser refused to copy";
    }
    setTimeout(() => {
      button.textContent = label;
    }, SHOWN_MS);
  });
}
