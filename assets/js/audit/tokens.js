// Splits source code, as token.go in internal/upgrade/scan does.

/** @import { Language } from "./data.js" */
import { namesGates } from "./words.js";

/** @typedef {{text: string, kind?: "mark" | "identifier" | "quoted", line: number, first?: boolean, indent: number}} Token */

/** @type {Token} what lies before the first token and after the last */
export const NO_TOKEN = { text: "", line: 0, indent: 0 };

const SIGN_LINES = 200;
const IDENTIFIER = /[\w$\u0080-\uffff]+/y;
const MARK = /\.\.\.?|::|=>|[:=!<>]=|\\\n|./sy;

/**
 * @param {string} text
 * @param {string[]} choices
 */
export const isAny = (text, ...choices) => choices.includes(text);

/** @param {string} text */
export const nesting = (text) => Number(isAny(text, "(", "[", "{")) - Number(isAny(text, ")", "]", "}"));

/** @param {string} name */
export const extensionOf = (name) => /\.[^./]*$/.exec(name)?.[0];

/** @param {string} text */
export const isShell = (text) => /^#![^\n]*sh/.test(text);

/**
 * @param {Language[]} languages
 * @param {string} name
 * @param {string} text
 */
export function languageOf(languages, name, text) {
  const extension = extensionOf(name);
  if (extension) return languages.find((language) => language.extensions.includes(extension));
  if (isShell(text)) return undefined;
  const start = text.split("\n", SIGN_LINES).join("\n");
  return languages.find((language) => new RegExp(`(?:^|\\n)(?:${language.sign})`).test(start));
}

/**
 * Returns the tokens of source code, and the code with only its strings and marks left.
 * @param {Language} language
 * @param {string} text
 */
export function tokenize(language, text) {
  const [comment, quoted, pattern] = [language.comment, language.quoted, language.pattern ?? ""].map(
    (source) => new RegExp(source, "uy"),
  );
  /** @type {Token[]} */
  const tokens = [];
  let [literals, at, line, first, indent] = ["", 0, 1, true, 0];
  /** @param {RegExp} sticky */
  const take = (sticky) => Object.assign(sticky, { lastIndex: at }).exec(text)?.[0];

  /** @returns {[piece: string | undefined, kind?: Token["kind"]]} no kind is for what is not read */
  function literal(last = tokens.at(-1)?.text ?? "") {
    const remark = take(comment);
    if (remark) return [remark];
    if (text[at] === "/" && isAny(last, "(", ",", "=", ":", "[", "!", "&", "|", "?", "=>", "return"))
      return [take(pattern)];
    const piece = take(quoted) ?? "";
    return first && /^("""|''')/.test(piece) && !isAny(last, "(", ",", "[") ? [piece] : [piece, "quoted"];
  }

  /** @returns {[piece: string, kind?: Token["kind"]]} */
  function next() {
    const word = take(IDENTIFIER);
    if (word) return [word, "identifier"];
    const [piece, kind] = "#/\"'`".includes(text[at]) ? literal() : [];
    return piece ? [piece, kind] : [take(MARK) ?? text[at], "mark"];
  }

  while (at < text.length) {
    const [piece, kind] = next();
    const breaks = piece.split("\n").length - 1;
    const isKept = kind === "identifier" ? isAny(piece, "true", "false") || namesGates(piece) : kind;
    literals += isKept ? piece : ` ${"\n".repeat(breaks)}`;
    if (kind && piece[0] > " " && piece[0] !== "\\") {
      tokens.push({ text: piece, kind, line, first, indent });
      first = false;
    }
    [at, line] = [at + piece.length, line + breaks];
    if (piece === "\n") [indent, first] = [0, true];
    else if (first) indent++;
  }
  return { tokens, literals };
}
