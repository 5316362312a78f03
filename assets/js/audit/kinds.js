// Pairs each apiVersion with its kind. It follows kind.go in internal/upgrade/scan.

/** @import { Block } from "./lines.js" */

/** @typedef {{kind?: string, hasVersion?: boolean}} ApiObject */

/**
 * @param {Block} block
 * @param {string} kind
 */
export function addKind(block, kind) {
  if (!block.object || block.object.kind) block.object = {};
  block.object.kind = kind;
}

/** @param {Block} block */
export function addVersion(block) {
  if (block.key === "managedFields" && block.item) {
    for (let above = block.parent; above; above = above.parent) {
      if (above.object) return above.object;
    }
  }
  if (!block.object || (block.object.kind && block.object.hasVersion)) block.object = {};
  block.object.hasVersion = true;
  return block.object;
}

const GAP = String.raw`[ \t"'\\:=,]+`;
const [VERSION, KIND] = [String.raw`apiVersion${GAP}([\w./-]+)`, String.raw`kind${GAP}(\w+)`];
const INLINE_OBJECT = new RegExp(`${VERSION}${GAP}${KIND}|${KIND}${GAP}${VERSION}`, "g");

/**
 * Returns the kinds that stand beside each API on one line, as in compact JSON.
 * @param {string} line
 */
export function inlineKinds(line) {
  if (!line.includes("apiVersion")) return undefined;
  /** @type {Map<string, string[]>} */
  const kinds = new Map();
  for (const match of line.matchAll(INLINE_OBJECT)) {
    const [api, kind] = [match[1] ?? match[4], match[2] ?? match[3]];
    if (!kinds.get(api)?.push(kind)) kinds.set(api, [kind]);
  }
  return kinds;
}

const INLINE_PART = /\b([gG]roup|[vV]ersion|[kK]ind)["' ]*[:=]["' ]*([\w.-]+)/g;

/**
 * Returns the API versions that a line gives in parts, each with its kind.
 * @param {string} line
 * @returns {[api: string, kind?: string][]}
 */
export function splitVersions(line) {
  if (!line.includes("roup")) return [];
  return line
    .split("}")
    .slice(0, -1)
    .map((object) => {
      const matches = [...object.slice(object.lastIndexOf("{") + 1).matchAll(INLINE_PART)];
      const parts = new Map(matches.map(([, key, value]) => [key.toLowerCase(), value]));
      return [`${parts.get("group")}/${parts.get("version")}`, parts.get("kind")];
    });
}
