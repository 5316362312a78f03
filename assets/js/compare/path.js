// Draws an upgrade as a line from one version to the other, with a stop for each series on the way.

/** @import { Upgrade } from "./upgrade.js" */
import { countTagged } from "./filter.js";
import { count, say } from "./words.js";

/** @typedef {{name: string, changes: number, actions: number, folded?: boolean}} Stop */

/** The pixels that a stop's labels need. */
const STOP_WIDTH = 110;
const LINE = 32;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {Upgrade} upgrade */
export function pathOf({ from, to, way, lists }) {
  const stops = [...new Set(way.map(({ series }) => series))].reverse().map((name) => {
    const changes = lists.new.filter(({ source }) => source.series === name);
    return { name, changes: changes.length, actions: countTagged(changes, "action") };
  });
  const told = stops.map(
    ({ name, changes, actions }) =>
      `${name} (${count(changes, "change")}, ${say("actions", { n: actions })})`,
  );
  const picture = shape("svg", {
    role: "img",
    "aria-label": `From ${from.name} to ${to.name}, through ${told.join(", ")}`,
    height: stops.some(({ actions }) => actions > 0) ? 94 : 78,
  });
  // Text keeps its size at any width, so the width decides how many stops fit.
  new ResizeObserver(([{ contentRect }]) =>
    picture.replaceChildren(
      shape("line", { x2: "100%", y1: LINE, y2: LINE }),
      shape("circle", { class: "end", cx: 0, cy: LINE, r: 5 }),
      shape("circle", { class: "end", cx: "100%", cy: LINE, r: 5 }),
      shape("text", { class: "end", x: -6, y: 16, "text-anchor": "start" }, from.name),
      shape("text", { class: "end", x: "100%", dx: 6, y: 16, "text-anchor": "end" }, to.name),
      ...fitted(stops, Math.max(3, Math.floor(contentRect.width / STOP_WIDTH))).map(drawStop),
    ),
  ).observe(picture);
  return picture;
}

/**
 * Folds the middle stops into one, if there are too many.
 * @param {Stop[]} stops
 * @param {number} most
 * @returns {Stop[]}
 */
function fitted(stops, most) {
  if (stops.length <= most) return stops;
  const atEachEnd = (most - 1) >> 1;
  const middle = stops.slice(atEachEnd, -atEachEnd);
  /** @param {"changes" | "actions"} key */
  const sum = (key) => middle.reduce((total, stop) => total + stop[key], 0);
  const fold = {
    name: `${middle[0].name}–${middle.at(-1)?.name}`,
    changes: sum("changes"),
    actions: sum("actions"),
  };
  return [...stops.slice(0, atEachEnd), { ...fold, folded: true }, ...stops.slice(-atEachEnd)];
}

/**
 * @param {Stop} stop
 * @param {number} place
 * @param {Stop[]} all
 */
function drawStop({ name, changes, actions, folded }, place, all) {
  const x = `${(100 * (place + 0.5)) / all.length}%`;
  return shape(
    "g",
    { "text-anchor": "middle" },
    shape("circle", { cx: x, cy: LINE, r: folded ? 8 : 5, "stroke-dasharray": folded ? 3.6 : "none" }),
    shape("text", { class: "name", x, y: 56 }, name),
    shape("text", { x, y: 72 }, count(changes, "change")),
    actions > 0 ? shape("text", { class: "act", x, y: 88 }, count(actions, "action")) : "",
  );
}
