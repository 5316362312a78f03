// Finds terms in a user's file. It follows internal/upgrade/scan, and the tests compare the two.

/** @import { Checklist } from "./data.js" */
/** @import { Use, Vocabulary } from "./use.js" */
import { readCode } from "./code.js";
import { readLines } from "./lines.js";
import { shellFunctions } from "./shell.js";
import { languageOf, tokenize } from "./tokens.js";
import { FAR, NEAR } from "./use.js";
import { Words } from "./words.js";

/**
 * @param {string[]} keys
 * @param {Pick<Checklist, "vocabulary" | "languages">} checklist
 * @returns {Vocabulary}
 */
export function vocabularyOf(keys, { vocabulary: { programs, names, ownPaths }, languages }) {
  return {
    keys: new Set(keys),
    programs: new Map(Object.entries(programs)),
    names,
    ownPaths: new RegExp(ownPaths),
    languages,
  };
}

/** @param {string} text with any line ends */
export function withLineFeeds(text) {
  return text.replace(/\r+\n?/g, (ends) => (ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length)));
}

/**
 * Returns the uses in a file's text, by line.
 * @param {Vocabulary} vocabulary
 * @param {string} name
 * @param {string} raw
 * @returns {Use[]}
 */
export function scan(vocabulary, name, raw) {
  const text = withLineFeeds(raw);
  const [file, title] = [new Words([name, text]), new Words([name])];
  const bases = name
    .split(/[/\\]+/)
    .slice(-2)
    .map((part) => part.split(".")[0]);
  const program = bases.reverse().find((base) => vocabulary.programs.get(base) === base) ?? "";
  const language = languageOf(vocabulary.languages, name, text);
  const { tokens, literals } = language ? tokenize(language, text) : { tokens: [], literals: text };
  const code = language && readCode(vocabulary, language, tokens);
  const functions = shellFunctions(name, language ? "" : text);
  const inLines = readLines(vocabulary, literals, program, functions, Boolean(language));
  const uses = [...(code?.uses ?? []), ...inLines];
  const isNear =
    code?.importsProduct ||
    (uses.length > 0 && vocabulary.names.some((stem) => (code ? title : file).has(stem)));
  return uses
    .map((use) => ({
      ...use,
      near: use.near ?? file,
      origin: isNear && use.origin === FAR ? NEAR : use.origin,
    }))
    .sort((a, b) => a.line - b.line);
}
