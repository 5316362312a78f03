// Whether the series of an upgrade are supported today. writeSupport in internal/export says the same.

/** @import { Index } from "./data.js" */
/** @import { Upgrade } from "./upgrade.js" */
import { element } from "../dom.js";
import { isPast } from "../support.js";
import { runAt } from "./data.js";
import { escaped, say } from "./words.js";

/**
 * @typedef {{series: string, day: string, ended?: boolean, source?: string}} Cycle
 * @typedef {{cycles: Cycle[], runs: [start: number | string, places: [own: number, better: number]][]}} Support
 * @typedef {{text: string, source?: string, ended?: boolean}} Line
 */

/** @param {Cycle} cycle */
const hasEnded = ({ ended, day }) => ended || isPast(day);

/**
 * @param {Cycle} cycle
 * @returns {Line}
 */
function lineOf(cycle) {
  const { series, day, source } = cycle;
  const ended = hasEnded(cycle);
  const dated = ended ? say("supportEnded", { series, day }) : say("supportEnds", { series, day });
  const undated = ended ? say("supportOver", { series }) : say("supportOpen", { series });
  return { text: day ? dated : undated, source, ended };
}

/**
 * Returns a line for the series of each end, and of the better target. It is empty if the product has no support dates.
 * @param {Upgrade} upgrade
 * @param {Index} index
 */
export function supportOf({ from, to }, { support }) {
  if (!support) return { nodes: [], markdown: "" };
  const [[start], [target, better]] = [from, to].map((release) =>
    runAt(support.runs, release)[1].map((place) => support.cycles[place]),
  );
  const lines = [...new Set([start, target, better])].filter(Boolean).map(lineOf);
  if (!target) lines.push({ text: say("supportUnstated", { release: to.name }) });
  else if (hasEnded(target) && (!better || hasEnded(better))) lines.push({ text: say("supportNext") });
  return {
    nodes: [element("p", {}, ...lines.map(nodeOf))],
    markdown: lines
      .map(({ text, source }) => escaped(text) + (source ? ` ([source](<${source}>))` : ""))
      .join("\n"),
  };
}

/** @param {Line} line */
function nodeOf({ text, source, ended }) {
  const link = source ? [element("a", { href: source }, "(source)"), " "] : [];
  return element("span", { class: ended ? "support ended" : "support" }, `${text} `, ...link);
}
