// What the page shows, as Markdown. The full copy is what `changesite diff` prints.

/** @import { Shown } from "./page.js" */
/** @import { Change } from "./upgrade.js" */
import { advisoryLists, asMarkdown } from "./advisories.js";
import { loadBeside, loadTexts } from "./data.js";
import { describeFilter, namesOf } from "./filter.js";
import { orderOf } from "./sections.js";
import { byGroup, groupsIn } from "./upgrade.js";
import { caveats, describeList, escaped, gapOf, paragraph, say } from "./words.js";

/** How many characters of changes a summary has. With its other parts, it fits a Jira ticket's 32,767. */
const SUMMARY_ROOM = 16_000;

/** @param {Shown} shown */
export async function fullCopy(shown) {
  const nested = shown.filter.security && shown.list === "new" ? await nestFixes(shown) : undefined;
  const parts = orderOf(shown).map(async (name) => {
    if (name === "whole") return whole(shown);
    if (name === "advisories" && nested) return nested.lists;
    if (name !== "actions" && name !== "changes") return [shown.sections[name]?.markdown() ?? ""];
    const groups = groupsIn(nested?.rest ?? shown.changes, name);
    return Promise.all(groups.map(async ({ title, members }) => group(title, await bullets(members))));
  });
  return joined([...opening(shown, shown.changes), ...(await Promise.all(parts)).flat()]);
}

/**
 * Lists each change under the advisory that it fixes, as Diff.advisoryAbove does.
 * @param {Shown} shown
 * @returns the lists of advisories as Markdown, and the changes that are in none
 */
async function nestFixes({ index, upgrade, changes }) {
  const lists = await advisoryLists(upgrade, index);
  const { lines } = /** @type {{lines: Record<string, Record<string, string>>}} */ (
    await loadBeside("fixes", index)
  );
  const fixed = lists.find(({ outcome }) => outcome === "fixed")?.members ?? [];
  const texts = await bullets(changes);
  /** @type {Map<object, string>} */
  const entries = new Map();
  const rest = [];
  for (const [i, change] of changes.entries()) {
    const above = fixed.find(({ markdown }) => lines[change.key]?.[markdown]);
    if (above) {
      const start = entries.get(above) ?? lines[change.key][above.markdown];
      entries.set(above, start + `\n${texts[i]}`.replaceAll("\n", "\n  "));
    } else rest.push(change);
  }
  const written = lists.map((list) => {
    const members = list.members.map((one) => ({ ...one, markdown: entries.get(one) ?? one.markdown }));
    return asMarkdown({ ...list, members }, members.length);
  });
  return { lists: written, rest };
}

/**
 * @param {Shown} shown
 * @param {string} title
 * @param {Change[]} members
 */
export async function groupCopy(shown, title, members) {
  const rest = inBrief(shown, shown.index.sections);
  return joined([...opening(shown, members, `group “${title}”`), group(title, await bullets(members)), rest]);
}

/**
 * Gives required actions and security fixes as far as there is room, and counts the rest.
 * @param {Shown} shown
 */
export async function summaryCopy(shown) {
  const { index, sections, changes, address } = shown;
  const counts = byGroup(changes).map(([title, members]) => `- ${escaped(title)}: ${members.length}`);
  const minor = index.sections.slice(index.sections.indexOf("changes") + 1);
  const pressing = changes.filter(({ tags }) => tags.includes("action") || tags.includes("security"));
  const room = SUMMARY_ROOM / byGroup(pressing).length;
  const parts = orderOf(shown).map(async (name) => {
    if (name === "whole") return whole(shown);
    if (name === "actions" || name === "changes") {
      return Promise.all(
        groupsIn(pressing, name).map(({ title, members }) => cutGroup(title, members, room)),
      );
    }
    const section = minor.includes(name) ? undefined : sections[name];
    return section ? [(section.summary ?? section.markdown)()] : [];
  });
  return joined([
    ...opening(shown, changes),
    `This is a summary of [the full list](<${address}>).`,
    ...(await Promise.all(parts)).flat(),
    counts.length > 0 ? group("Changes by group", counts) : "",
    inBrief(shown, minor),
  ]);
}

/**
 * @param {string} title
 * @param {Change[]} members
 * @param {number} room in characters
 */
async function cutGroup(title, members, room) {
  let left = room;
  const fitting = (await bullets(members)).filter((bullet) => {
    left -= bullet.length;
    return left >= 0;
  });
  const rest = members.length - fitting.length;
  return group(title, rest > 0 ? [...fitting, `- **${rest} more** in the full list`] : fitting);
}

/**
 * Returns the answer and then its caveats, as Diff.writeOpening does.
 * @param {Shown} shown
 * @param {Change[]} kept
 * @param {string[]} narrowings beyond those of the page
 */
function opening({ index, upgrade, sections, taken, filter, list }, kept, ...narrowings) {
  const ends = { from: upgrade.from.name, to: upgrade.to.name };
  const [title, explanation] = describeList(upgrade, list);
  const names = [...(title ? [`list “${title}”`] : []), ...namesOf(index, filter), ...narrowings];
  let answer = sections.glance?.markdown();
  if (!answer) answer = paragraph(say("sameEnds", ends));
  else if (names.length > 0)
    answer = paragraph(...describeFilter({ upgrade, filter, list }, kept, names), explanation);
  return [
    `# ${escaped(say("title", { product: index.title, ...ends }))}`,
    gapOf(upgrade),
    answer,
    paragraph(...caveats(upgrade, taken)),
  ];
}

/** @param {Shown} shown */
function whole({ sections: { glance } }) {
  return glance ? [`## ${say("wholeTitle")}`, glance.markdown()] : [];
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

/**
 * @param {Shown} shown
 * @param {string[]} names of sections
 */
function inBrief({ sections }, names) {
  return names.flatMap((name) => sections[name]?.brief?.() || []).join(" ");
}

/** @param {string[]} paragraphs */
function joined(paragraphs) {
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}
