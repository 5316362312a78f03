// Reads the address, which holds all the page's state, and explains its mistakes.

/** @import { Index, ListName } from "./data.js" */
/** @import { Filter } from "./filter.js" */
import { element } from "../dom.js";
import { picker, pickRelease } from "./form.js";
import { say } from "./words.js";

const defaults = { from: picker("from").value, to: picker("to").value };

/** A mistake in the address, with a link to the corrected address. */
export class Mistake extends Error {
  /**
   * @param {string} message
   * @param {string} offer
   * @param {Record<string, string>} mended an empty value drops the parameter
   */
  constructor(message, offer, mended) {
    super(message);
    const query = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(mended)) {
      if (value) query.set(name, value);
      else query.delete(name);
    }
    this.cure = element("a", { href: `?${query}` }, offer);
  }
}

/**
 * @param {URLSearchParams} query
 * @returns {ListName}
 */
export function readList(query) {
  const asked = query.get("list");
  return asked === "already_had" || asked === "missing" ? asked : "new";
}

/**
 * Replaces a tool's output in the query by the version in it.
 * @param {Index} index
 * @param {URLSearchParams} query
 */
export async function readOutputs(index, query) {
  for (const end of ["from", "to"]) {
    const name = query.get(end);
    if (!name || /^(v?\d\S*|\w+)$/.test(name)) continue;
    query.set(end, (await import("./pasted.js")).versionIn(name, index.product));
  }
}

/** @param {string} name in which an address has turned the "+" of "v1.25.3+k3s1" into a space */
const asTyped = (name) => name.trim().replace(" ", "+");

/**
 * Finds one release. Most addresses name it exactly, and are spared the code that reads other spellings.
 * @param {Index} index
 * @param {"from" | "to"} end
 * @param {string} name
 */
async function readEnd(index, end, name) {
  const exact = index.releases.find((release) => release.name === name);
  if (exact) return { end, name, release: exact, found: { typed: false } };
  const { archivedRelease, findRelease, isUnlisted, nearestRelease } = await import("./resolve.js");
  const found = findRelease(index, name);
  const archived = found || end === "to" ? undefined : archivedRelease(index, asTyped(name));
  const release = found?.release ?? archived ?? nearestRelease(index, name);
  return { end, name, release, found, archived, unlisted: isUnlisted(index, name) };
}

/**
 * Finds the two releases, and sets the pickers to them.
 * @param {Index} index
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
export async function readEnds(index, query, signal) {
  const ends = await Promise.all(
    /** @type {const} */ (["from", "to"]).map((end) => readEnd(index, end, query.get(end) || defaults[end])),
  );
  signal.throwIfAborted();
  for (const { end, release } of ends) pickRelease(end, release.name);
  const unknown = ends.find(({ found, archived }) => !found && !archived);
  if (unknown) {
    const { end, name, release, unlisted } = unknown;
    const although = unlisted ? " in the changelogs, although an advisory names it" : "";
    throw new Mistake(`There is no release “${name}”${although}.`, `Use ${release.name}, the nearest`, {
      [end]: release.name,
    });
  }
  const [from, to] = ends.map(({ release }) => release);
  if (from.age < to.age) {
    throw new Mistake(`${from.name} is newer than ${to.name}.`, `Compare ${to.name} to ${from.name}`, {
      from: to.name,
      to: from.name,
    });
  }
  const taken = ends
    .filter(({ found }) => found?.typed)
    .map(({ name, release }) => say("takenAs", { typed: asTyped(name), release: release.name }));
  return { from, to, taken };
}

/**
 * Refuses a kind or SIG that the product lacks, since an empty list would mislead.
 * @param {Index} index
 * @param {Filter} filter
 */
export function checkFilter(index, filter) {
  for (const [name, noun, known] of /** @type {const} */ ([
    ["kind", "kind", index.kinds],
    ["sig", index.sigLabel, index.sigs],
  ])) {
    if (filter[name] && !Object.hasOwn(known, filter[name])) {
      throw new Mistake(`There is no ${noun} “${filter[name]}”.`, "Remove that filter", {
        [name]: "",
        component: "",
      });
    }
  }
}
