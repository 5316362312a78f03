// Splits text as internal/site/search/split.go and fold.go do, which explain the rules.

/**
 * @typedef {object} Token
 * @property {string} text folded
 * @property {number} start offset in the text that was split
 * @property {number} end
 * @typedef {Token & {parts: Token[]}} Word
 * @typedef {Token & {words: Word[]}} Compound
 */

const UNSPACED = "[\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}ー]";
const LETTER = `(?!${UNSPACED})[\\p{L}\\p{N}]`;
const STEP = `(?:\\d\\.(?=\\d)|${LETTER})`; // a dot between digits stays in its word
const WORD = new RegExp(`${UNSPACED}\\p{M}*|${STEP}(?:${STEP}|\\p{M})*`, "gu");
const PART_END = /[\p{Ll}\p{N}](?=\p{Lu})|\p{Lu}(?=\p{Lu}\p{Ll}{2})|(?!^)\p{L}(?=\d+\.)/gu;
const TIE = /^[-_./:]$/;

/** @type {Record<string, string>} */
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

/**
 * Drops letter case, accents, width, and the v of a version.
 * @param {string} word
 */
export function fold(word) {
  return word
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter])
    .replace(/^v(?=\d+\.)/, "");
}

/**
 * @param {string} text
 * @returns {Compound[]}
 */
export function split(text) {
  /** @type {Compound[]} */
  const compounds = [];
  for (const match of text.matchAll(WORD)) {
    const word = splitWord(match[0], match.index);
    const last = compounds.at(-1);
    if (last && TIE.test(text.slice(last.end, word.start))) {
      const betweenDigits = /\d$/.test(last.text) && /^\d/.test(word.text);
      last.text += betweenDigits ? `-${word.text}` : word.text;
      last.end = word.end;
      last.words.push(word);
    } else {
      compounds.push({ text: word.text, start: word.start, end: word.end, words: [word] });
    }
  }
  return compounds;
}

/**
 * @param {string} word
 * @param {number} start
 * @returns {Word}
 */
function splitWord(word, start) {
  let end = start;
  const spaced = word.replace(PART_END, "$& ");
  const parts = spaced.split(" ").map((part) => {
    end += part.length;
    return { text: fold(part), start: end - part.length, end };
  });
  return { text: parts.length > 1 ? fold(word) : parts[0].text, start, end, parts };
}
