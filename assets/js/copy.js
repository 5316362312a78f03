import { copyOnClick } from "./clipboard.js";
import { element } from "./dom.js";
import { published } from "./published.js";

const MAX_LABEL = 100;
const EMBED_SCRIPT = new URL("../../../embed.js", import.meta.url).href;

/**
 * Lets the reader select a note, and gives that note a menu that copies its link.
 * One menu moves about, so that a long page stays light.
 * @param {HTMLElement} body
 */
export function offerCopying(body) {
  const menu = element("span", { class: "copy", role: "group", "aria-label": "Copy this note" });
  const note = () => /** @type {Element} */ (menu.closest(".note"));
  const address = () => published(`#${note().id}`);
  const formats = {
    "Copy link": address,
    Markdown: () => `[${labelOf(note()).replace(/[\\[\]<>*_`&]/g, "\\$&")}](${address()})`,
    Embed: () => embed(address(), labelOf(note())),
  };
  for (const [label, text] of Object.entries(formats)) {
    copyOnClick(menu.appendChild(element("button", { type: "button" }, label)), text);
  }

  /** @param {EventTarget | null} target */
  const noteAt = (target) => (target instanceof Element ? target.closest(".note[id]") : null);

  /** @param {Element | null} next */
  const offerOn = (next) => {
    if (next && !next.contains(menu)) next.lastElementChild?.append(menu);
  };

  /** @param {Element | null} next */
  const select = (next) => {
    body.querySelector(".selected")?.classList.remove("selected");
    next?.classList.add("selected");
    offerOn(next);
  };

  body.addEventListener("click", ({ target }) => {
    const clicked = noteAt(target);
    const isControl = target instanceof Element && target.closest("a:not(.permalink), button, summary");
    // The end of a drag across words is a click too.
    if (!clicked || isControl || getSelection()?.type === "Range") return;
    history.replaceState(history.state, "", `#${clicked.id}`); // unlike a link, this does not scroll
    select(clicked);
  });
  body.addEventListener("keyup", ({ target }) => offerOn(noteAt(target)));
  const selectTarget = () => select(noteAt(document.getElementById(location.hash.slice(1))));
  addEventListener("hashchange", selectTarget);
  selectTarget();
}

/**
 * Returns the HTML that shows a note on another site.
 * @param {string} address
 * @param {string} label
 */
function embed(address, label) {
  // Markdown, MDX and Hugo read markup even inside HTML. MDX would also put a link inside the link.
  const text = label
    .replace(/[&<>{}[\]*_`~|\\$]/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(/:(?=\/\/)|\bwww(?=\.)|\w(?=@\w)/gi, "$&<wbr/>");
  const link = element("a", { href: address }).outerHTML.replace("</a>", () => `${text}</a>`);
  return `<script src="${published(EMBED_SCRIPT)}" async></script>\n<changesite-entry>${link}</changesite-entry>`;
}

/**
 * Returns the start of a note's text.
 * @param {Element} note
 */
function labelOf(note) {
  // biome-ignore lint/performance/useDomNodeTextContent: textContent would run paragraphs together.
  const text = /** @type {HTMLElement} */ (note.querySelector(".text")).innerText.replace(/\s+/g, " ").trim();
  return text.length > MAX_LABEL ? `${text.slice(0, MAX_LABEL).replace(/ \S*$/, "")}…` : text;
}
