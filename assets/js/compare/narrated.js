// The releases on the way that have paragraphs and no notes.

/** @import { Section } from "./sections.js" */
import { element } from "../dom.js";
import { escaped, say } from "./words.js";

/** @type {Section} */
export function narrated({ way, outlines }) {
  const told = way.flatMap((release) => {
    const found = outlines.get(release.series)?.narrations[release.name];
    return found ? [{ release, name: escaped(release.name), text: found[0], markdown: found[1] }] : [];
  });
  if (told.length === 0) return undefined;
  const [title, remark] = [say("proseTitle"), say("proseRemark")];
  const rows = told.map(({ release, text }) =>
    element("li", { class: "text" }, element("a", { href: release.url }, release.name), ` ${text}`),
  );
  const bullets = told.map(({ name, markdown }) => `- ${name}: ${markdown}`);
  return {
    nodes: [
      element("h2", {}, title),
      element("p", { class: "muted" }, remark),
      element("ul", { class: "notes" }, ...rows),
    ],
    markdown: () => `## ${title}\n\n${remark}\n\n${bullets.join("\n")}`,
    brief: () => `The counts leave out ${told.map(({ name }) => name).join(", ")}, told in prose.`,
  };
}
