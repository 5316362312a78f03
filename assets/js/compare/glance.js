// The upgrade at a glance: its path, three counts that lead to their lists, and what to do next.
// Diff.writeGlance in internal/export writes the same as text.

/** @import { Section } from "./sections.js" */
/** @import { Upgrade } from "./upgrade.js" */
import { element } from "../dom.js";
import { advisoryLists } from "./advisories.js";
import { runAt } from "./data.js";
import { countUntold } from "./effects.js";
import { countTagged } from "./filter.js";
import { pathOf } from "./path.js";
import { paragraph, say } from "./words.js";

/** @type {Section} */
export async function glance(upgrade, index) {
  const { from, to, lists } = upgrade;
  if (from === to) return undefined;
  const advisories = await advisoryLists(upgrade, index);
  /** @param {string[]} outcomes */
  const sizeOf = (...outcomes) =>
    advisories.flatMap(({ outcome, members }) => (outcomes.includes(outcome) ? members : [])).length;
  const actions = countTagged(lists.new, "action");
  const [told, untold] = [countTagged(lists.new, "removal"), countUntold(upgrade)];
  const removals = told + untold;
  const [mended, fixes] = [sizeOf("fixed"), countTagged(lists.new, "security")];
  const open = sizeOf("affected", "unfixed");
  const [, better, caveat] = runAt(index.better, to);

  const counts = [
    {
      text: actions > 0 ? say("actions", { n: actions }) : say("noneMarked"),
      tone: "act",
      place: "#group-0",
    },
    // The filters count changes. A remark says why a count here is another.
    {
      text: say("mended", { n: mended }),
      remark: mended === fixes ? "" : say("byChanges", { n: fixes }),
      tone: "good",
      place: "#fixed",
    },
    {
      text: removals > 0 ? say("removals", { n: removals }) : say("noRemovals"),
      remark: untold > 0 ? say("bySource", { n: told, untold }) : "",
      tone: "removal",
      place: "&removals=1#compare-status",
    },
  ];
  let [brings, next] = [say("brings", { n: lists.new.length }), say("readFirst")];
  if (lists.new.length === 0) [brings, next] = [say("nothingNew"), ""];
  else if (actions === 0) next = removals > 0 ? say("readRemovals") : say("noActions");
  const gaps = uncounted(upgrade);
  const warning = open > 0 ? say("stillOpen", { to: to.name, n: open }) : "";
  const advice = better && say("better", { release: better });

  /** @param {string} target */
  const address = (target) => `?${new URLSearchParams({ from: from.name, to: target })}`;
  const isListed = index.releases.some(({ name }) => name === better);
  const notice = [
    element("a", { href: `${address(to.name)}#${sizeOf("affected") ? "affected" : "unfixed"}` }, warning),
    " ",
    isListed ? element("a", { href: address(better) }, advice) : advice,
    ` ${caveat}`.trimEnd(),
  ];
  const support = index.support && (await import("./support.js")).supportOf(upgrade, index);
  return {
    nodes: [
      pathOf(upgrade),
      element("ul", {}, ...counts.map((count) => tile(count, address(to.name) + count.place))),
      element("p", {}, `${brings} `, element("strong", {}, next), ` ${gaps.join(" ")}`.trimEnd()),
      ...(warning ? [element("p", { class: "open" }, ...notice)] : []),
      ...(support?.nodes ?? []),
    ],
    markdown: () =>
      [
        paragraph(brings),
        counts.map(({ text }) => `- ${text}`).join("\n"),
        paragraph(next, ...gaps, warning && `${warning} ${advice} ${caveat}`.trim()),
        support?.markdown,
      ]
        .filter(Boolean)
        .join("\n\n"),
  };
}

/**
 * Says what the counts may leave out.
 * @param {Upgrade} upgrade
 */
function uncounted({ way, outlines }) {
  const breaking = way.filter(({ series, name }) => outlines.get(series)?.intros[name]?.breaks);
  const releases = breaking.map(({ name }) => name).join(", ");
  const tags = way.flatMap(({ tagsBefore = [] }) => tagsBefore).join(", ");
  return [releases && say("introBreaks", { releases }), tags && say("noNotes", { releases: tags })];
}

/**
 * @param {{text: string, tone: string, remark?: string}} count its text starts with the number
 * @param {string} href
 */
function tile({ text, tone, remark }, href) {
  const [number] = text.split(" ");
  const content = [element("b", {}, number), text.slice(number.length)];
  if (remark) content.push(" ", element("small", { class: "muted" }, remark));
  const inside = number === "0" ? element("span", {}, ...content) : element("a", { href }, ...content);
  return element("li", { class: tone }, inside);
}
