// Looks up the verdicts on an upgrade, which the build has decided, and matches them to the uses in files.
// The matching is that of finding.go and match.go in internal/upgrade.
// It runs here so that the files never leave the browser.

/** @import { Index, Release } from "../compare/data.js" */
/** @import { Upgrade } from "../compare/upgrade.js" */
/** @import { Check, Checklist, Class, Role } from "./data.js" */
/** @import { Use } from "./use.js" */
import { runAt } from "../compare/data.js";
import { DEFINED, FOREIGN, NAMED } from "./use.js";

/**
 * @typedef {object} Verdict what a check says of one upgrade
 * @property {Check} check
 * @property {Class} group
 * @property {Role} role
 * @property {number[][][]} [weights]
 * @property {number} rank the check's place in the checklist
 * @property {Release} release the one that brings it; for an outlook, the target
 * @property {string} advice
 *
 * @typedef {Verdict & {file: string, line: number, ahead?: Check}} Finding
 * @typedef {{name: string, text?: string, uses: Use[], skipped?: string}} ScannedFile
 */

/** The values of upgrade.Match, upgrade.Span and upgrade.Tie. */
const [NO_MATCH, POSSIBLE, SURE] = [0, 1, 2];
const [NO_UPGRADE, WITHIN_SERIES, ACROSS_SERIES] = [0, 1, 2];
const [UNTIED, IN_FILE, BELONGS] = [0, 1, 2];

/**
 * @param {Checklist} checklist
 * @param {Index} index
 * @param {Upgrade} upgrade
 * @param {ScannedFile[]} files
 */
export function find(checklist, index, upgrade, files) {
  const byKey = verdictsByKey(checklist, index, upgrade);
  /** @type {{sure: Finding[], possible: Finding[]}} */
  const found = { sure: [], possible: [] };
  for (const file of files) {
    const reported = new Set();
    const judged = file.uses.map((use) => ({ line: use.line, ...judge(use, byKey.get(use.key) ?? []) }));
    for (const { verdict, match, ahead, line } of judged.sort((a, b) => b.match - a.match)) {
      const place = `${line} ${verdict?.check.name}`;
      if (!verdict || reported.has(place)) continue;
      reported.add(place);
      found[match === SURE ? "sure" : "possible"].push({ ...verdict, file: file.name, line, ahead });
    }
  }
  return { sure: found.sure.sort(byUrgency), possible: found.possible.sort(byUrgency) };
}

/**
 * @param {Finding} a
 * @param {Finding} b
 */
function byUrgency(a, b) {
  return (
    a.group.order - b.group.order ||
    Number(a.role.earlier ?? 0) - Number(b.role.earlier ?? 0) ||
    b.release.age - a.release.age ||
    a.rank - b.rank
  );
}

/**
 * @param {Checklist} checklist
 * @param {Index} index
 * @param {Upgrade} upgrade
 */
function verdictsByKey({ checks, classes, weights }, { releases }, { from, to }) {
  let span = from.series === to.series ? WITHIN_SERIES : ACROSS_SERIES;
  if (from === to) span = NO_UPGRADE;
  /** @type {Map<string, Verdict[]>} */
  const byKey = new Map();
  for (const [rank, check] of checks.entries()) {
    const [, before] = runAt(check.states, from);
    const [, after, age = to.age, replaced = 0] = runAt(check.states, to);
    const group = classes[check.class];
    const role = group.roles[before][after][span];
    if (!role) continue;
    const verdict = {
      check,
      group,
      role,
      weights: check.weights === undefined ? undefined : weights[check.weights],
      rank,
      release: releases[age],
      advice: check.advice?.[replaced] ?? "",
    };
    for (const key of check.keys) {
      if (!byKey.get(key)?.push(verdict)) byKey.set(key, [verdict]);
    }
  }
  return byKey;
}

/**
 * @param {Verdict} verdict
 * @param {Use} use
 */
function matchOf({ check, weights }, use) {
  const { program, near, form, origin } = use;
  const isInCode = form >= NAMED && form !== DEFINED;
  if (weights && isInCode) return weights[form][origin][tieOf(check, use) ?? -1] ?? NO_MATCH;
  if (check.stem && !near?.has(check.stem)) return NO_MATCH;
  if (check.except?.some((stem) => near?.has(stem)) || (check.kindless && use.hasKind)) return NO_MATCH;
  if (weights) {
    const mayHaveMoved = check.newHome && near?.has(check.newHome);
    return Math.min(mayHaveMoved ? POSSIBLE : SURE, weights[form][origin][UNTIED]);
  }
  if (form === DEFINED) return NO_MATCH;
  if (use.inDoubt) return POSSIBLE;
  if (program === FOREIGN) return check.inForeign;
  if (!program) return check.inUnknown;
  return !check.programs || check.programs.includes(program) ? SURE : check.inOther;
}

/**
 * Returns how closely a use in code goes with a check's owners, or nothing if it is in another place.
 * @param {Check} check
 * @param {Use} use
 */
function tieOf({ package: path, owners = [], spared = [] }, { packages, trail, near }) {
  if ((path && !packages?.includes(path)) || spared.some((stem) => trail?.has(stem))) return undefined;
  if (owners.some((stem) => trail?.has(stem))) return BELONGS;
  return owners.some((stem) => near?.has(stem)) ? IN_FILE : UNTIED;
}

/**
 * Returns the first verdict that surely matches a use, or else the first that possibly does.
 * @param {Use} use
 * @param {Verdict[]} verdicts
 */
function judge(use, verdicts) {
  /** @type {{verdict?: Verdict, match: number, ahead?: Check}} */
  const best = { match: NO_MATCH };
  let silenced = false;
  for (const verdict of verdicts) {
    const { role, check } = verdict;
    const match = Math.min(role.counts[matchOf(verdict, use)], use.guessed ? POSSIBLE : SURE);
    if (match === NO_MATCH || (role.earlier && silenced)) continue;
    if (role.silences) silenced = true;
    else if (role.outlook && match === SURE) best.ahead ??= check;
    else if (!role.outlook && match > best.match) Object.assign(best, { verdict, match });
  }
  return best.verdict?.role.final ? { ...best, ahead: undefined } : best;
}
