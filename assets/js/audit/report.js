// Shows findings, and writes them as the Markdown that `changesite audit` prints.

/** @import { Upgrade } from "../compare/upgrade.js" */
/** @import { Check, Checklist } from "./data.js" */
/** @import { Finding, ScannedFile } from "./findings.js" */
import { proseOnly } from "../compare/intros.js";
import { escaped, say } from "../compare/words.js";
import { element } from "../dom.js";
import { withLineFeeds } from "./scan.js";

/** How much of a line is shown. */
const MAX_LINE = 160;

/**
 * A report is a list of parts, in order.
 * @typedef {{level: 3 | 4, title: string, remark?: string} | {run: Finding[]} | {reason: string, names: string[], more: number}} Part
 */

/**
 * @param {{sure: Finding[], possible: Finding[]}} found
 * @param {ScannedFile[]} files
 * @param {Checklist} checklist
 * @param {Upgrade} upgrade
 */
export function reportOf({ sure, possible }, files, { maxSkipped, checks }, upgrade) {
  const { from, to } = upgrade;
  /** @type {Part[]} */
  const parts = [];
  let [order, step] = [-1, ""];
  for (const run of runsOf(sure)) {
    const [{ check, group, role, release }] = run;
    if (group.order !== order) {
      [order, step] = [group.order, ""];
      parts.push({ level: 3, title: group.title, remark: group.remark });
    }
    const earlier = group.unconfirmed
      ? say("overdueTitle", { from: from.name })
      : say("earlierTitle", { from: from.name });
    const title = role.earlier ? earlier : (check.series ?? release.series);
    if (title !== step) parts.push({ level: 4, title });
    step = title;
    parts.push({ run });
  }
  if (possible.length > 0)
    parts.push({ level: 3, title: say("possibleTitle"), remark: say("possibleRemark") });
  for (const run of runsOf(possible)) parts.push({ run });
  const reasons = new Set(files.flatMap((file) => file.skipped ?? []));
  if (reasons.size > 0) parts.push({ level: 3, title: say("skippedTitle") });
  for (const reason of reasons) {
    const names = files.filter((file) => file.skipped === reason).map((file) => file.name);
    parts.push({ reason, names: names.slice(0, maxSkipped), more: names.length - maxSkipped });
  }
  const read = files.filter((file) => !file.skipped).length;
  const values = { findings: sure.length, files: read, to: to.name };
  let summary = sure.length > 0 ? say("filesSummary", values) : say("noFindings", values);
  if (read === 0) summary = say("nothingRead");
  const caveat = say("filesCaveat") + (checks.length > 0 ? "" : `\n${say("nothingSought")}`);
  const lineOf = lineFinder(files);
  return {
    summary,
    caveat: `${caveat} ${proseOnly(upgrade)?.brief?.() ?? ""}`.trim(),
    nodes: parts.map((part) => nodeOf(part, lineOf)),
    markdown: () =>
      `## ${say("filesTitle")}\n\n${escaped(summary)}\n${caveat}\n${parts.map(markdownOf).join("")}`.replaceAll(
        "\n\n\n",
        "\n\n",
      ),
  };
}

/**
 * Groups the neighbouring findings that share one sentence of the report.
 * @param {Finding[]} findings
 */
function runsOf(findings) {
  /** @type {Finding[][]} */
  const runs = [];
  for (const finding of findings) {
    const run = runs.at(-1);
    if (run?.[0].check === finding.check && run[0].ahead === finding.ahead) run.push(finding);
    else runs.push([finding]);
  }
  return runs;
}

/**
 * @template T
 * @param {{names: string[], more: number}} skipped
 * @param {(name: string) => T} code
 */
function listed({ names, more }, code) {
  const items = [...names.map(code), ...(more > 0 ? [say("moreSkipped", { n: more })] : [])];
  return items.flatMap((item, i) => (i > 0 ? [", ", item] : [item]));
}

/** @param {string} text */
const codeNode = (text) => element("code", {}, text);
/** @param {string} text with code in backticks */
const withCode = (text) => text.split("`").map((piece, i) => (i % 2 ? codeNode(piece) : piece));
/** @param {string} text */
const codeSpan = (text) =>
  `\`${text
    .replaceAll("`", "'")
    .replace(/[\r\n]/g, " ")
    .replace(/\p{Cc}/gu, "\uFFFD")}\``;

/**
 * Returns a function that quotes a finding's line.
 * Copies leave it out, since they go to others and a line may hold a secret.
 * @param {ScannedFile[]} files
 * @returns {(finding: Finding) => string}
 */
function lineFinder(files) {
  const texts = new Map(files.map(({ name, text }) => [name, text ?? ""]));
  /** @type {Map<string, string[]>} */
  const lines = new Map();
  return ({ file, line, check }) => {
    if (!lines.has(file)) lines.set(file, withLineFeeds(texts.get(file) ?? "").split("\n"));
    const whole = lines.get(file)?.[line - 1]?.trim() ?? "";
    const start = Math.max(0, Math.min(whole.indexOf(check.name) - MAX_LINE / 4, whole.length - MAX_LINE));
    return (
      (start > 0 ? "…" : "") +
      whole.slice(start, start + MAX_LINE) +
      (start + MAX_LINE < whole.length ? "…" : "")
    );
  };
}

/**
 * @param {Part} part
 * @param {(finding: Finding) => string} lineOf
 */
function nodeOf(part, lineOf) {
  if ("reason" in part) return element("p", {}, `${part.reason}: `, ...listed(part, codeNode));
  if ("title" in part) {
    const heading = element(part.level === 3 ? "h3" : "h4", {}, part.title);
    return part.remark ? element("div", {}, heading, element("p", { class: "muted" }, part.remark)) : heading;
  }
  const [{ check, release, advice, ahead }] = part.run;
  const outlook = ahead ? ` ${ahead.outlook}` : "";
  const claim = [codeNode(check.name), ` ${check.scope ?? ""} ${check.predicate} `];
  const source = element("a", { href: check.url }, check.when ?? release.name);
  const evidence = evidenceOf(check);
  const places = element("ul", {});
  for (const finding of part.run) {
    const place = codeNode(`${finding.file}:${finding.line}`);
    places.append(
      element("li", { "data-finding": check.name }, place, " ", element("samp", {}, lineOf(finding))),
    );
  }
  return element(
    "div",
    { class: "finding" },
    element("p", {}, ...claim, source, ...statedIn(check), ".", ...withCode(advice), outlook),
    evidence.length > 0 ? element("blockquote", {}, ...evidence) : "",
    places,
  );
}

/** @param {Check} check */
function statedIn({ source }) {
  if (!source) return [];
  return [" (stated in ", source.url ? element("a", { href: source.url }, source.text) : source.text, ")"];
}

/**
 * Returns a note's sentence, or what else the source of a fact says and the note that tells of it.
 * @param {Check} check
 */
function evidenceOf({ sentence, note }) {
  const own = sentence ? withCode(sentence) : [];
  if (!note) return own;
  const link = element("a", { href: note.url }, note.text);
  return [...own, ` ${note.lead} `, link, ": ", element("q", {}, ...withCode(note.sentence))];
}

/** @param {Part} part */
function markdownOf(part) {
  if ("reason" in part) return `- ${part.reason}: ${listed(part, codeSpan).join("")}\n`;
  if ("title" in part)
    return `\n${"#".repeat(part.level)} ${escaped(part.title)}\n\n${part.remark ? `${part.remark}\n\n` : ""}`;
  const [{ check, release, advice, ahead }] = part.run;
  const outlook = ahead ? ` ${ahead.outlook}` : "";
  const [term, credit, sentence] = check.markdown;
  const claim = `${term} ${check.predicate} ${escaped(check.when ?? release.name)}${credit}.`;
  const places = part.run.map(({ file, line }) => `  - [ ] ${codeSpan(`${file}:${line}`)}\n`);
  return `- ${claim}${advice}${escaped(outlook)}\n${sentence && `  > ${sentence}\n`}${places.join("")}`;
}
