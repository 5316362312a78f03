// Audits what the user has given. The page loads this only once there is something.

/** @import { Index } from "../compare/data.js" */
/** @import { Upgrade } from "../compare/upgrade.js" */
/** @import { Checklist } from "./data.js" */
/** @import { ScannedFile } from "./findings.js" */
/** @import { Given } from "./given.js" */
/** @import { Vocabulary } from "./use.js" */
import { loadChecklist } from "./data.js";
import { listFiles, textOf } from "./files.js";
import { find } from "./findings.js";
import { isLost, PASTED } from "./given.js";
import { reportOf } from "./report.js";
import { scan, vocabularyOf } from "./scan.js";

/** @type {WeakMap<Given, ScannedFile[]>} each is scanned once, whatever the versions */
const scanned = new WeakMap();

/**
 * Drops the invisible characters that copying from a web page adds, as internal/text/decode does.
 * @param {string} text
 */
const cleaned = (text) => text.replace(/[\u00a0\u202f]/g, " ").replace(/[\ufeff\u200b]/g, "");

/**
 * @param {string} pasted
 * @param {Given[]} all
 * @param {Upgrade} upgrade
 * @param {Index} index
 */
export async function audit(pasted, all, upgrade, index) {
  const checklist = await loadChecklist(index);
  const keys = checklist.checks.flatMap((check) => check.keys);
  const vocabulary = vocabularyOf(keys, checklist);
  const text = cleaned(pasted);
  /** @type {ScannedFile[][]} */
  const lists = [pasted.trim() ? [{ name: PASTED, text, uses: scan(vocabulary, "", text) }] : []];
  for (const given of all) {
    if (!scanned.has(given)) scanned.set(given, await scanGiven(given, vocabulary, checklist));
    lists.push(scanned.get(given) ?? []);
  }
  const files = lists.flat();
  return reportOf(find(checklist, index, upgrade, files), files, checklist, upgrade);
}

/**
 * Reads a file or a folder, unless its text was kept, and scans it.
 * @param {Given} given
 * @param {Vocabulary} vocabulary
 * @param {Checklist} checklist
 * @returns {Promise<ScannedFile[]>}
 */
async function scanGiven(given, vocabulary, checklist) {
  if (isLost(given)) return [{ name: given.label, uses: [], skipped: "not kept when you left this page" }];
  if (given.entry && !given.files) {
    const files = [];
    for (const source of await listFiles([given.entry], checklist)) {
      files.push({ name: source.name, ...(await textOf(source, checklist)) });
    }
    given.files = files;
  }
  return (given.files ?? []).map(({ name, text: raw = "", skipped }) => {
    const text = cleaned(raw);
    // A file's own name tells its language and its program, so the scan must not see the label's number.
    return {
      name: given.label + name.slice(given.name.length),
      text,
      uses: scan(vocabulary, name, text),
      skipped,
    };
  });
}
