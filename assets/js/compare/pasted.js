// Finds the version in a tool's output, as VersionIn in internal/upgrade/pasted.go does. The tests compare the two.

const [OTHER_PACKAGE, MAYBE_ADDRESS, UNLABELLED, OF_PRODUCT, OF_SERVER] = [0, 1, 2, 3, 4];
const WORD = /[a-z][a-z0-9-]*/g;

/**
 * Returns the version that a text tells of, or else the text.
 * @param {string} text
 * @param {string} product its name, or ""
 */
export function versionIn(text, product) {
  if (/^\s*v?\d\S*( \w+)?\s*$/i.test(text)) return text;
  const own = product.toLowerCase().match(WORD) ?? [];
  let [best, bestRank, start] = [text, OTHER_PACKAGE, 0];
  for (const { 0: version, index } of text.matchAll(/(?:\bv)?\d+\.\d(?:[\w.+-]*\w)?/g)) {
    const [label, end] = [text.slice(start, index).toLowerCase(), index + version.length];
    if (/(\/\/|\d\d:\d\d:)$/.test(label) || /^:\d/.test(text.slice(end, end + 2))) continue;
    start = end;
    const rank = rankOf(version, label, own);
    if (rank > bestRank) [best, bestRank] = [version, rank];
  }
  return best;
}

/**
 * @param {string} version
 * @param {string} label the text since the last number
 * @param {string[]} own the words of the product's name
 */
function rankOf(version, label, own) {
  const word = label
    .match(WORD)
    ?.findLast((found) => found !== "version")
    ?.replace(/-+$/, "");
  if (/server(:|[ _]?version)/.test(label)) return OF_SERVER;
  if (own.length > 0 && (word === own[0] || word === own.join("-"))) return OF_PRODUCT;
  if (own.length > 0 && label.endsWith("@")) return OTHER_PACKAGE;
  return /^\d+(\.\d+){3}$/.test(version) ? MAYBE_ADDRESS : UNLABELLED;
}
