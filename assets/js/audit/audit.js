// Audits what the user has given. The page loads this only once there is something.

/** @import { Index } from "../compare/data.js" */
/** @import { Upgrade } from "../compare/upgrade.js" */
/** @import { ScannedFile } from "./findings.js" */
import { loadChecklist } from "./data.js";
import { listFiles, textOf } from "./files.js";
import { find } from "./findings.js";
import { reportOf } from "./report.js";
import { scan, vocabularyOf } from "./scan.js";

/** @type {WeakMap<object, ScannedFile[]>} a drop is read once, whatever the versions */
const scanned = new WeakMap();

/**
 * Drops the invisible characters that copying from a web page adds, as internal/text/decode does.
 * @param {string} text
 */
const cleaned = (text) => text.replace(/[\u00a0\u202f]/g, " ").replace(/[\ufeff\u200b]/g, "");

/**
 * @param {string} pasted
 * @param {(FileSystemEntry | File)[][]} drops
 * @param {Upgrade} upgrade
 * @param {Index} index
 */
export async function audit(pasted, drops, upgrade, index) {
  const checklist = await loadChecklist(index);
  const keys = checklist.checks.flatMap((check) => check.keys);
  const vocabulary = vocabularyOf(keys, checklist);
  /** @type {Map<string, ScannedFile>} */
  const files = new Map();
  if (pasted.trim()) files.set("", { name: "pasted", uses: scan(vocabulary, "", cleaned(pasted)) });
  for (const drop of drops) {
    if (!scanned.has(drop)) {
      const read = [];
      for (const source of await listFiles(drop, checklist)) {
        const { text = "", skipped } = await textOf(source, checklist);
        read.push({ name: source.name, uses: scan(vocabulary, source.name, cleaned(text)), skipped });
      }
      scanned.set(drop, read);
    }
    for (const file of scanned.get(drop) ?? []) files.set(file.name, file);
  }
  const all = [...files.values()];
  return reportOf(find(checklist, index, upgrade, all), all, checklist, upgrade);
}
