// The known issues of the releases on the way.

/** @import { Section } from "./sections.js" */
import { element } from "../dom.js";
import { escaped, say } from "./words.js";

/** @type {Section} */
export function knownIssues({ way, outlines }) {
  const issues = way.flatMap((release) => {
    const found = outlines.get(release.series)?.issues[release.name];
    return found ? [{ release, name: escaped(release.name), html: found[0], markdown: found[1] }] : [];
  });
  if (issues.length === 0) return undefined;
  return {
    nodes: [
      element("h2", {}, "Known issues in these releases"),
      ...issues.flatMap(({ release, html }) => [
        element("h3", {}, element("a", { href: release.url }, release.name)),
        Object.assign(element("div", {}), { innerHTML: html }),
      ]),
    ],
    markdown: () =>
      issues
        .map(({ name, markdown }) => `## ${say("issuesTitle", { release: name })}\n\n${markdown}`)
        .join("\n\n"),
    brief: () => `There are known issues in ${issues.map(({ name }) => name).join(", ")}.`,
  };
}
