// The words of users' files, as internal/upgrade/scan has them.

const WORD = /[\w./-]+/g;

/**
 * Returns the first word from text[from] on, and its end.
 * @param {string} text
 * @param {number} from
 * @returns {[word: string, end: number]}
 */
export function nextWord(text, from = 0) {
  WORD.lastIndex = from;
  const match = WORD.exec(text);
  return match ? [match[0], WORD.lastIndex] : ["", text.length];
}

/**
 * Joins the parts of every qualified name with dots: Tide::Buoy, and Tide\Buoy in PHP.
 * @param {string} text
 */
export const withDots = (text) => text.replace(/(\w)\\{1,2}([A-Z])/g, "$1.$2").replaceAll("::", ".");

/**
 * Returns text without some characters at its end. A pattern would take quadratic time.
 * @param {string} text
 * @param {string} characters
 */
export function trimEnd(text, characters) {
  let end = text.length;
  while (end > 0 && characters.includes(text[end - 1])) end--;
  return text.slice(0, end);
}

/**
 * Returns a word in lower case and in the singular.
 * @param {string} word
 */
function stemOf(word) {
  const lower = word.toLowerCase();
  if (lower.endsWith("ies")) return `${lower.slice(0, -3)}y`;
  if (lower.endsWith("sses")) return lower.slice(0, -2);
  return lower.endsWith("ss") ? lower : lower.replace(/s$/, "");
}

/** The stems of some texts, which are worked out only if they are asked for. */
export class Words {
  /** @type {Set<string> | undefined} */
  #stems;

  /** @param {string[]} texts */
  constructor(texts) {
    this.texts = texts;
  }

  /** @param {string} stem */
  has(stem) {
    this.#stems ??= new Set(this.texts.flatMap((text) => text.match(/[\w-]+/g) ?? []).map(stemOf));
    return this.#stems.has(stem);
  }
}

/**
 * Returns a key in small letters alone, without an ending such as "ExtraArgs", and whether it had one.
 * @param {string} key
 * @returns {[name: string, isList: boolean]}
 */
export function cutArguments(key) {
  const name = key.toLowerCase().replace(/[-_]/g, "");
  const rest = name.replace(/(extra)?(args?|arguments|flags|opts)$/, "");
  return [rest, rest !== name];
}

/**
 * Splits `key: value`, `"key": value` or `key = value`. With no key, all is the value.
 * @param {string} content
 * @returns {[key: string, value: string]}
 */
export function cutKey(content) {
  const [key, end] = nextWord(content);
  const start = end - key.length;
  if (key === "" || key[0] === "-" || /[^"']/.test(content.slice(0, start))) return ["", content];
  const rest = content.slice(end).replace(/^["' ]+/, "");
  const isKey = rest[0] === "=" || (rest[0] === ":" && (rest.length === 1 || rest[1] === " " || start > 0));
  return isKey ? [key, rest.slice(1)] : ["", content];
}

/** @param {string} word */
export const namesGates = (word) => /feature|gates/i.test(word);

/**
 * Reports whether text starts like `=true` or `": false`.
 * @param {string} text
 */
export const followedBySwitch = (text) => /^["' ]*[:=]["' :=]*(true|false)/.test(text);

/**
 * Cuts a line at a # or // that starts it or follows a space, outside quotes.
 * @param {string} line
 */
export function withoutComment(line) {
  // The start of a comment, a quote inside a word, or a string.
  for (const match of line.matchAll(/(^|[ \t])(?:#|\/\/)|[\w./\\-]["']|(["'])(?:\2|.*?[^\\]\2)/gs)) {
    if (match[1] !== undefined) return line.slice(0, match.index + match[1].length);
  }
  return line;
}
