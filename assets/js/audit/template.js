// Reads the conditions of templates. It follows template.go in internal/upgrade/scan.

/** @typedef {{asksCluster: boolean, branch: number, apis: {place: string, branch: number}[]}} Choice */

const API = /[\w.-]+\/v\d\w*/g;
// The last alternative takes any other word whole, or a long one would take quadratic time.
const PART = /\{\{-? *(if|else|end|range|with|define|block)\b[^}\n]*|([\w.-]+\/v\d\w*)|\n|[\w.-]+/g;

/** @returns {Choice} */
const newChoice = () => ({ asksCluster: false, branch: 0, apis: [] });

/**
 * Returns "line api" for each API version that a Helm template may never send.
 * @param {string} text
 */
export function fallbacks(text) {
  /** @type {Set<string>} */
  const found = new Set();
  if (!text.includes("{{")) return found;
  const open = [newChoice()];
  let line = 1;
  for (const [part, action, api] of text.matchAll(PART)) {
    const inner = open[open.length - 1];
    if (part === "\n") line++;
    else if (api) inner.apis.push({ place: `${line} ${api}`, branch: inner.branch });
    else if (action === "end") {
      addFallbacks(inner, found);
      if (open.length > 1) open.pop();
    } else if (action === "else") inner.branch++;
    else if (action) open.push(newChoice());
    if (action !== "if" && action !== "else") continue;
    open[open.length - 1].asksCluster ||= /Capabilities|semverCompare|[kK]ubeVersion/.test(part);
    for (const tested of part.match(API) ?? []) found.add(`${line} ${tested}`);
  }
  return found;
}

/**
 * @param {Choice} choice
 * @param {Set<string>} found
 */
function addFallbacks(choice, found) {
  const apis = choice.apis.splice(0);
  const stable = apis.find(({ place }) => /\/v\d+$/.test(place));
  if (!stable || !choice.asksCluster) return;
  for (const { place, branch } of apis) {
    if (branch !== stable.branch) found.add(place);
  }
}

/**
 * Reports whether a line only steers a template.
 * @param {string} content
 */
export const isDirective = (content) =>
  /^(\{%[^%]*%\}|\{\{-? *(if|else|end|range|with)\b[^}]*\}\})$/.test(content);
