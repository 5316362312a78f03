// Draws an upgrade as a line from one version to the other, with a stop for each series on the way.

/** @import { Upgrade } from "./upgrade.js" */
import { countTagged } from "./filter.js";
import { count, say } from "./words.js";

/** @typedef {{name: string, last?: string, changes: number, actions: number}} Stop one series, or those up to last */

/** The pixels that a stop's labels need. */
const [STOP_WIDTH, LETTER_WIDTH] = [100, 10];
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
      ...fitted(stops, contentRect.width).map(drawStop),
    ),
  ).observe(picture);
  return picture;
}

/**
 * Joins neighbours until the stops fit. The smallest go first, so that series with required actions keep their own.
 * @param {Stop[]} all
 * @param {number} width
 */
function fitted(all, width) {
  const stops = [...all];
  const longest = Math.max(...all.map(({ name }) => name.length));
  const most = Math.max(1, Math.floor(width / Math.max(STOP_WIDTH, 2 * longest * LETTER_WIDTH)));
  /** @param {Stop} stop */
  const weight = ({ changes, actions }) => changes + 1 + actions * 1e6;
  while (stops.length > most) {
    const pairs = stops.slice(1).map((stop, i) => weight(stops[i]) + weight(stop));
    const place = pairs.indexOf(Math.min(...pairs));
    const [a, b] = stops.slice(place);
    const sums = { changes: a.changes + b.changes, actions: a.actions + b.actions };
    stops.splice(place, 2, { name: a.name, last: b.last ?? b.name, ...sums });
  }
  return stops;
}

/**
 * @param {Stop} stop
 * @param {number} place
 * @param {Stop[]} all
 */
function drawStop({ name, last, changes, actions }, place, all) {
  const x = `${(100 * (place + 0.5)) / all.length}%`;
  return shape(
    "g",
    { "text-anchor": "middle" },
    shape("circle", { cx: x, cy: LINE, r: last ? 8 : 5, "stroke-dasharray": last ? 3.6 : "none" }),
    shape("text", { class: "name", x, y: 56 }, last ? `${name}–${last}` : name),
    shape("text", { x, y: 72 }, changes > 0 ? count(changes, "change") : "none listed"),
    actions > 0 ? shape("text", { class: "act", x, y: 88 }, count(actions, "action")) : "",
  );
}
