// Reads the files that a user drops or picks. Nothing here sends anything anywhere.

/** @import { Checklist } from "./data.js" */

/** @typedef {{name: string, file: File} | {name: string, skipped: string}} Source */

/**
 * Returns the files of a drop, with those in its folders.
 * @param {(FileSystemEntry | File)[]} entries
 * @param {Checklist} checklist
 * @returns {Promise<Source[]>}
 */
export async function listFiles(entries, checklist, dropped = true) {
  const lists = entries.map(async (entry) => {
    if (entry instanceof File) return [{ name: entry.name, file: entry }];
    const name = entry.fullPath.slice(1);
    try {
      if (entry.isFile && !dropped && new RegExp(checklist.documents).test(entry.name.toLowerCase())) {
        return [{ name, skipped: "document or generated file" }];
      }
      if (entry.isFile) {
        const file = await new Promise((ok, fail) =>
          /** @type {FileSystemFileEntry} */ (entry).file(ok, fail),
        );
        return [{ name, file }];
      }
      if (!dropped && checklist.ignored.includes(entry.name)) return [{ name, skipped: "ignored folder" }];
      return await listFiles(
        await entriesOf(/** @type {FileSystemDirectoryEntry} */ (entry)),
        checklist,
        false,
      );
    } catch {
      return [{ name, skipped: "unreadable" }];
    }
  });
  return (await Promise.all(lists)).flat();
}

/** @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const all = [];
  for (;;) {
    const batch = await new Promise((ok, fail) => reader.readEntries(ok, fail));
    if (batch.length === 0) return all.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
    all.push(...batch);
  }
}

/**
 * Returns a file's text, or the reason for which it is not read.
 * @param {Source} source
 * @param {Checklist} checklist
 * @returns {Promise<{text?: string, skipped?: string}>}
 */
export async function textOf(source, { maxFileSize }) {
  if ("skipped" in source) return { skipped: source.skipped };
  if (source.file.size > maxFileSize) return { skipped: `larger than ${maxFileSize >> 20} MiB` };
  try {
    const text = await source.file.text();
    return text.includes("\0") ? { skipped: "binary, or not UTF-8" } : { text };
  } catch {
    return { skipped: "unreadable" };
  }
}
