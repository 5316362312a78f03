// What the page shows, as Markdown. The full copy is what `changesite diff` prints.

/** @import { Shown } from "./page.js" */
/** @import { Prepared } from "./sections.js" */
/** @import { Change } from "./upgrade.js" */
import { loadTexts } from "./data.js";
import { leftOut, namesOf } from "./filter.js";
import { byGroup } from "./upgrade.js";
import { caveat, describeList, draftWarnings, escaped, say } from "./words.js";

/** How many characters of changes a summary has. With its other parts, it fits a Jira ticket's 32,767. */
const SUMMARY_ROOM = 16_000;

/** @param {Shown} shown */
export async function fullCopy(shown) {
  const { sections, changes, list } = shown;
  const groups = await Promise.all(
    byGroup(changes).map(async ([title, members]) => group(title, await bullets(members))),
  );
  const after = list === "new" ? sections.after : [];
  return joined([...opening(shown, changes), ...inFull(sections.before), ...groups, ...inFull(after)]);
}

/**
 * @param {Shown} shown
 * @param {string} title
 * @param {Change[]} members
 */
export async function groupCopy(shown, title, members) {
  const parts = opening(shown, members, `group “${title}”`);
  return joined([...parts, inBrief(shown.sections.before), group(title, await bullets(members))]);
}

/**
 * Gives required actions and security fixes as far as there is room, and counts the rest.
 * @param {Shown} shown
 */
export async function summaryCopy(shown) {
  const { sections, changes, address } = shown;
  const groups = byGroup(changes);
  const counts = groups.map(([title, members]) => `- ${escaped(title)}: ${members.length}`);
  const parts = [
    ...opening(shown, changes),
    `This is a summary of [the full list](<${address}>). ${inBrief(sections.after)}`.trim(),
    ...sections.before.map((section) => (section.summary ?? section.markdown)()),
    counts.length > 0 ? group("Changes by group", counts) : "",
  ];
  const pressing = byGroup(
    changes.filter(({ tags }) => tags.includes("action") || tags.includes("security")),
  );
  for (const [title, members] of pressing) {
    let room = SUMMARY_ROOM / pressing.length;
    const fitting = (await bullets(members)).filter((bullet) => {
      room -= bullet.length;
      return room >= 0;
    });
    const rest = members.length - fitting.length;
    parts.push(group(title, rest > 0 ? [...fitting, `- **${rest} more** in the full list`] : fitting));
  }
  return joined(parts);
}

/**
 * Returns the paragraphs that say what the text covers, and what it does not.
 * @param {Shown} shown
 * @param {Change[]} kept
 * @param {string[]} narrowings beyond those of the page
 */
function opening({ index, upgrade, taken, filter, list }, kept, ...narrowings) {
  const { from, to, lists } = upgrade;
  const ends = { from: from.name, to: to.name };
  const sizes = { new: lists.new.length, had: lists.already_had.length, missing: lists.missing.length };
  const counts = say("counts", { ...ends, ...sizes });
  const overview =
    from === to
      ? [say("sameEnds", ends), ...taken]
      : [counts, ...taken, ...draftWarnings(upgrade), caveat(upgrade)];
  const [title, explanation] = describeList(upgrade, list);
  const names = [...(list === "new" ? [] : [`list “${title}”`]), ...namesOf(index, filter), ...narrowings];
  return [
    `# ${escaped(say("title", { product: index.title, ...ends }))}`,
    overview.map(escaped).join("\n"),
    names.length > 0 ? `**Filtered** to ${escaped(names.join(", "))}. ${leftOut(upgrade, kept)}` : "",
    list === "new" ? "" : escaped(explanation),
  ];
}

/** @param {Change[]} changes */
async function bullets(changes) {
  const texts = await loadTexts("markdown", changes);
  return changes.map(({ source, prereleaseOnly, remarks }, i) => {
    const facts = [
      source.draft ? say("draftSource", { release: source.name }) : say("source", { release: source.name }),
      ...(prereleaseOnly ? [say("prereleaseOnly")] : []),
      ...remarks.map(({ text, about, end }) => say("remark", { text, change: about, release: end.name })),
    ];
    return `${texts[i]} ${escaped(facts.join(" "))}`;
  });
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
function group(title, lines) {
  return `## ${escaped(title)}\n\n${lines.join("\n")}`;
}

/** @param {Prepared[]} sections */
function inFull(sections) {
  return sections.map((section) => section.markdown());
}

/** @param {Prepared[]} sections */
function inBrief(sections) {
  return sections.flatMap((section) => section.brief?.() || []).join(" ");
}

/** @param {string[]} paragraphs */
function joined(paragraphs) {
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}
