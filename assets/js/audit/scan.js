// Finds terms in a user's file. It follows internal/upgrade/scan, and the tests compare the two.

/** @import { Checklist, Language } from "./data.js" */
/** @import { Use, Vocabulary } from "./use.js" */
import { readCode } from "./code.js";
import { readLines } from "./lines.js";
import { shellFunctions } from "./shell.js";
import { extensionOf, isShell, languageOf, tokenize } from "./tokens.js";
import { FAR, NEAR } from "./use.js";
import { Words, withoutComment } from "./words.js";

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
  const language = languageOf(vocabulary.languages, name, text);
  const { uses, importsProduct } = readAs(vocabulary, language, name, text);
  /** @type {Use[]} */
  let guesses = [];
  if (language && !extensionOf(name))
    guesses = readAs(vocabulary, undefined, name, text).uses.filter(
      ({ key }) => !importsProduct || /[-/]/.test(key),
    );
  else if (!name && !isShell(text)) guesses = readAsAnyCode(vocabulary, text);
  return uses.concat(guesses.map((use) => ({ ...use, guessed: true }))).sort((a, b) => a.line - b.line);
}

/**
 * @param {Vocabulary} vocabulary
 * @param {string} commented
 */
function readAsAnyCode(vocabulary, commented) {
  const text = commented.split("\n").map(withoutComment).join("\n");
  return vocabulary.languages.flatMap((language) => {
    const { uses, importsProduct } = readCode(vocabulary, language, tokenize(language, text).tokens);
    return placed(uses, new Words([text]), importsProduct);
  });
}

/**
 * @param {Vocabulary} vocabulary
 * @param {Language | undefined} language
 * @param {string} name
 * @param {string} text
 */
function readAs(vocabulary, language, name, text) {
  const [file, title] = [new Words([name, text]), new Words([name])];
  const bases = name
    .split(/[/\\]+/)
    .slice(-2)
    .map((part) => part.split(".")[0]);
  const program = bases.reverse().find((base) => vocabulary.programs.get(base) === base) ?? "";
  const { tokens, literals } = language ? tokenize(language, text) : { tokens: [], literals: text };
  const code = language && readCode(vocabulary, language, tokens);
  const functions = shellFunctions(name, language ? "" : text);
  const inLines = readLines(vocabulary, literals, program, functions, Boolean(language));
  const uses = [...(code?.uses ?? []), ...inLines];
  const isNear =
    code?.importsProduct ||
    (uses.length > 0 && vocabulary.names.some((stem) => (code ? title : file).has(stem)));
  return { uses: placed(uses, file, isNear), importsProduct: code?.importsProduct };
}

/**
 * @param {Use[]} uses
 * @param {Words} file
 * @param {boolean} isNear
 * @returns {Use[]}
 */
function placed(uses, file, isNear) {
  return uses.map((use) => ({
    ...use,
    near: use.near ?? file,
    origin: isNear && use.origin === FAR ? NEAR : use.origin,
  }));
}
