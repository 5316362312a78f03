// The compare page's box for the user's own files. It stands in no form and its
// controls have no names, so nothing of it can reach the address or a server.

/** @import { Index } from "../compare/data.js" */
/** @import { Section } from "../compare/sections.js" */
/** @import { Upgrade } from "../compare/upgrade.js" */
import { copyOnClick } from "../clipboard.js";
import { Outdated } from "../compare/data.js";
import { gapOf } from "../compare/words.js";
import { element } from "../dom.js";
import { isLost, keep, kept, withEntry } from "./given.js";

const TYPING_PAUSE_MS = 200;
const [MIN_ROWS, MAX_ROWS] = [3, 12];

const text = element("textarea", {
  id: "audit-text",
  placeholder: "Paste config or code, or drop files and folders here",
  "aria-describedby": "audit-privacy",
  autocomplete: "off",
  // A browser's spelling service may send text away.
  spellcheck: "false",
});
const picker = element("input", { type: "file", multiple: "", "aria-label": "Choose files to check" });
const copy = element("button", { type: "button", hidden: "" }, "Copy checklist");
const clear = element("button", { type: "button", hidden: "" }, "Clear");
const status = element("p", { "aria-live": "polite" });
const list = element("ul", { class: "counts", "aria-label": "Your files" });
const findings = element("div", { "data-findings": "", "aria-busy": "false" });
const privacy = "Nothing is uploaded. Your files stay in this tab until you close it or press Clear.";
const box = element(
  "section",
  { class: "audit" },
  element("h2", {}, element("label", { for: text.id }, "What does this upgrade break in your files?")),
  element("span", { id: "audit-privacy", class: "muted" }, privacy),
  text,
  element("div", { class: "controls" }, picker, copy, clear),
  list,
  status,
  findings,
);

const restored = kept();
let given = restored.all;
text.value = restored.text;
/** @type {[Upgrade, Index]} */
let compared;
let markdown = () => "";
let turn = 0;
let timer = 0;

/** Makes sure that nothing of an older answer is shown as new, or copied. */
function begin() {
  clearTimeout(timer);
  findings.setAttribute("aria-busy", "true");
  copy.hidden = true;
  return ++turn;
}

async function show() {
  const own = begin();
  const isEmpty = given.length === 0 && text.value.trim() === "";
  clear.hidden = isEmpty;
  status.textContent = isEmpty ? "" : "Checking…";
  findings.replaceChildren();
  showGiven();
  try {
    const report = isEmpty
      ? undefined
      : await (await import("./audit.js")).audit(text.value, given, ...compared);
    const support = report && (await import("../compare/support.js")).supportOf(...compared);
    if (own !== turn) return;
    if (report && support) {
      const caveat = element(
        "span",
        { class: "muted" },
        `${compared[0].from.gap ?? ""} ${report.caveat}`.trim(),
      );
      status.replaceChildren(element("strong", {}, report.summary), " ", caveat);
      for (const node of [...support.nodes, ...report.nodes]) findings.append(node);
      markdown = () => [gapOf(compared[0]), support.markdown, report.markdown()].filter(Boolean).join("\n\n");
      copy.hidden = false;
    }
  } catch (error) {
    if (own !== turn) return;
    const retry = element("button", { type: "button" }, "Try again");
    const renew = () => box.dispatchEvent(new Event("outdated", { bubbles: true }));
    retry.addEventListener("click", error instanceof Outdated ? renew : show);
    status.replaceChildren(`Your files were not checked: ${/** @type {Error} */ (error).message}. `, retry);
  }
  findings.setAttribute("aria-busy", "false");
  keep(text.value, given);
}

/** Fits the box to its text, and lists the files and folders, each as a button that removes it. */
function showGiven() {
  text.rows = Math.max(MIN_ROWS, text.value.split("\n", MAX_ROWS).length);
  const items = given.map((one) => {
    const name = isLost(one) ? `${one.label}: add it again` : one.label;
    const remove = element("button", { type: "button", "aria-label": `Remove ${name}` }, `${name} ×`);
    remove.addEventListener("click", () => {
      given = given.filter((other) => other !== one);
      picker.focus();
      show();
    });
    return element("li", {}, remove);
  });
  list.replaceChildren(...items);
}

/** @param {(FileSystemEntry | File)[]} entries */
function add(entries) {
  given = entries.reduce(withEntry, given);
  show();
}

copyOnClick(copy, async () => markdown());
text.addEventListener("input", () => {
  begin();
  timer = setTimeout(show, TYPING_PAUSE_MS);
});
picker.addEventListener("change", () => {
  add([...(picker.files ?? [])]);
  picker.value = "";
});
clear.addEventListener("click", () => {
  [given, text.value] = [[], ""];
  text.focus();
  show();
});
// A file that misses the box would take the page's place.
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.types.includes("Files") || !box.isConnected) return;
  event.preventDefault();
  add([...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []));
  box.scrollIntoView();
});
// The reader may leave during a pause in typing, or while files are read.
addEventListener("pagehide", () => findings.matches("[aria-busy=true]") && keep(text.value, given));

/** @type {Section} */
export async function auditPanel(upgrade, index) {
  const isFirst = !compared;
  compared = [upgrade, index];
  const shown = show();
  // After Back, the reading position can be found only once the findings have their height.
  if (isFirst) await shown;
  return { nodes: [box], markdown: () => "" };
}
