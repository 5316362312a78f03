// What the scanners look for and find. scan.go in internal/upgrade/scan explains it.

/** @import { Language } from "./data.js" */
/** @import { Words } from "./words.js" */

/**
 * @typedef {object} Vocabulary
 * @property {Set<string>} keys
 * @property {Map<string, string>} programs
 * @property {string[]} names
 * @property {RegExp} ownPaths
 * @property {Language[]} languages
 *
 * @typedef {object} Use
 * @property {number} line
 * @property {string} key
 * @property {string} program
 * @property {number} form
 * @property {boolean} [inDoubt]
 * @property {boolean} [hasKind]
 * @property {boolean} [guessed]
 * @property {number} origin
 * @property {Words} [near]
 * @property {Words} [trail] the names of what it belongs to
 * @property {string[]} [packages] the paths that it may be from
 */

/** The program of a use in a command or a container that is none of the product's. */
export const FOREIGN = "?";

/** The values of scan.Form and scan.Origin. */
export const [WORD, KEY, CALL, QUOTED, NAMED, MEMBER, ARGUMENT, DEFINED] = [0, 1, 2, 3, 4, 5, 6, 7];
export const [FAR, NEAR, OWN, OTHER] = [0, 1, 2, 3];
