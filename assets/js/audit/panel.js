// The compare page's box for the user's own files. It stands in no form and its
// controls have no names, so nothing of it can reach the address or a server.

/** @import { Index } from "../compare/data.js" */
/** @import { Section } from "../compare/sections.js" */
/** @import { Upgrade } from "../compare/upgrade.js" */
import { copyOnClick } from "../clipboard.js";
import { Outdated } from "../compare/data.js";
import { element } from "../dom.js";

const TYPING_PAUSE_MS = 200;

const text = element("textarea", {
  id: "audit-text",
  rows: "2",
  placeholder: "Paste config, manifests, alerts or code, or drop files and folders here",
  "aria-describedby": "audit-privacy",
  autocomplete: "off",
  // A browser's spelling service may send text away.
  spellcheck: "false",
});
const picker = element("input", { type: "file", multiple: "", "aria-label": "Choose files to check" });
const copy = element("button", { type: "button", hidden: "" }, "Copy checklist");
const clear = element("button", { type: "button", hidden: "" }, "Clear");
const status = element("p", { class: "muted", "aria-live": "polite" });
const findings = element("div", { "data-findings": "", "aria-busy": "false" });
const privacy = "They are read in your browser. Nothing is uploaded, or put in the address.";
const box = element(
  "section",
  { class: "audit" },
  element("label", { for: text.id }, "What does it break in your files?"),
  " ",
  element("span", { id: "audit-privacy", class: "muted" }, privacy),
  text,
  element("div", { class: "controls" }, picker, copy, clear),
  status,
  findings,
);

/** @type {(FileSystemEntry | File)[][]} */
let drops = [];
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
  const isEmpty = drops.length === 0 && text.value.trim() === "";
  clear.hidden = isEmpty;
  status.textContent = isEmpty ? "" : "Checking…";
  findings.replaceChildren();
  try {
    const report = isEmpty
      ? undefined
      : await (await import("./audit.js")).audit(text.value, drops, ...compared);
    if (own !== turn) return;
    if (report) {
      status.textContent = report.summary;
      for (const node of report.nodes) findings.append(node);
      [markdown, copy.hidden] = [report.markdown, false];
    }
  } catch (error) {
    if (own !== turn) return;
    const retry = element("button", { type: "button" }, "Try again");
    const renew = () => box.dispatchEvent(new Event("outdated", { bubbles: true }));
    retry.addEventListener("click", error instanceof Outdated ? renew : show);
    status.replaceChildren(`Your files were not checked: ${/** @type {Error} */ (error).message}. `, retry);
  }
  findings.setAttribute("aria-busy", "false");
}

/** @param {(FileSystemEntry | File)[]} entries */
function add(entries) {
  if (entries.length > 0) drops = [...drops, entries];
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
  [drops, text.value] = [[], ""];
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
});

/** @type {Section} */
export function auditPanel(upgrade, index) {
  compared = [upgrade, index];
  show();
  return { nodes: [box], markdown: () => "" };
}
