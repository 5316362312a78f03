// What an audit looks for. internal/site/browser writes it, and check.go and verdict.go in internal/upgrade explain it.

/** @import { Index } from "../compare/data.js" */
import { loadBeside } from "../compare/data.js";

/**
 * @typedef {object} Checklist
 * @property {Check[]} checks where several match a use, the first is reported
 * @property {Class[]} classes
 * @property {{programs: Record<string, string>, names: string[], ownPaths: string}} vocabulary
 * @property {Language[]} languages
 * @property {number[][][][]} weights tables of how a name matches: by its form, its origin and its tie
 * @property {number} maxFileSize
 * @property {number} maxSkipped how many unread files to name for each reason
 * @property {string[]} ignored the names of folders that are not read
 * @property {string} documents a pattern for the names of files that are not read from a folder
 *
 * @typedef {object} Language see language.go in internal/upgrade/scan
 * @property {string[]} extensions
 * @property {string} sign
 * @property {string} comment
 * @property {string} quoted
 * @property {string} [pattern]
 * @property {string[]} imports
 * @property {string[]} declarers
 * @property {boolean} [bareTypes]
 *
 * @typedef {object} Class
 * @property {number} order of its part of the report; the most urgent is 0
 * @property {string} [remark] to go under the title
 * @property {string} title
 * @property {boolean} [unconfirmed] its removals are only announced
 * @property {(Role | null)[][][]} roles by the status of FROM, the status of TO, and the span
 *
 * @typedef {object} Role how a check counts in one upgrade
 * @property {boolean} [outlook]
 * @property {boolean} [final]
 * @property {boolean} [earlier]
 * @property {boolean} [silences]
 * @property {number[]} counts what each match counts as
 *
 * @typedef {object} Check
 * @property {string} name
 * @property {string} [scope]
 * @property {string} predicate
 * @property {string} sentence with code in backticks; of a fact, what else its source says
 * @property {string} url
 * @property {[term: string, credit: string, sentence: string]} markdown
 * @property {string} [outlook] what to say of a removal after the target
 * @property {string[]} [advice] what to use instead, with code in backticks, by how often it was replaced
 * @property {{text: string, url?: string}} [source] where published data states it
 * @property {{lead: string, text: string, url: string, sentence: string}} [note] that tells of such a fact
 * @property {string} [when] its release, if the changelogs lack that
 * @property {string} [series] likewise
 * @property {number} class
 * @property {[start: number | string, status: number, release?: number, replaced?: number][]} states runs of releases
 * @property {string[]} keys
 * @property {string} [stem]
 * @property {string[]} [except]
 * @property {boolean} [kindless]
 * @property {string} [newHome]
 * @property {string[]} [programs]
 * @property {number} inOther
 * @property {number} inForeign
 * @property {number} inUnknown
 * @property {number} [weights] a place in the checklist's
 * @property {string} [package]
 * @property {string[]} [owners]
 * @property {string[]} [spared]
 */

/** @param {Index} index */
export function loadChecklist(index) {
  return /** @type {Promise<Checklist>} */ (loadBeside("audit", index));
}
