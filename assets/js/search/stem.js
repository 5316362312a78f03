// The English (Porter2) stemming algorithm. Tests hold it to the Snowball
// library that builds the index. "Y" stands for a y that is a consonant.

/**
 * Reads "from:to from:to". A bare "from" maps to nothing.
 * @param {string} pairs
 */
function table(pairs) {
  return new Map(pairs.split(" ").map((pair) => [pair.split(":")[0], pair.split(":")[1] ?? ""]));
}

/**
 * Returns a pattern for the longest of the suffixes, with their replacements.
 * @param {string} pairs
 */
function suffixRules(pairs) {
  const replacements = table(pairs);
  return { pattern: new RegExp(`(${[...replacements.keys()].join("|")})$`), replacements };
}

const IRREGULAR = table(
  "skis:ski skies:sky dying:die lying:lie tying:tie idly:idl gently:gentl ugly:ugli early:earli only:onli singly:singl",
);
const INVARIANT = /^(sky|news|howe|atlas|cosmos|bias|andes)$/;
const NOT_INFLECTED = /^((inn|out|cann|herr|earr)ing|(pro|ex|suc)ceed)$/;
const SHORT_SYLLABLE = /([^aeiouy][aeiouy][^aeiouywxY]|^[aeiouy][^aeiouy])$/;

const STEP_2 = suffixRules(
  "tional:tion enci:ence anci:ance abli:able entli:ent izer:ize ization:ize ational:ate ation:ate ator:ate alism:al aliti:al alli:al fulness:ful ousli:ous ousness:ous iveness:ive iviti:ive biliti:ble bli:ble ogi:og fulli:ful lessli:less li",
);
const STEP_3 = suffixRules("tional:tion ational:ate alize:al icate:ic iciti:ic ical:ic ful ness ative");
const STEP_4 = suffixRules("al ance ence er ic able ible ant ement ment ent ism ate iti ous ive ize ion");
/** The letters that must stand before some suffixes. */
const ONLY_AFTER = table("ogi:l li:cdeghkmnrt ion:st");

/**
 * Returns the term under which a folded word is indexed.
 * @param {string} word
 */
export function stem(word) {
  if (!/^[a-z]{3,}$/.test(word) || INVARIANT.test(word)) return word;
  if (!/[aeiouy]/.test(word)) return word.replace(/s$/, "");
  return IRREGULAR.get(word) ?? dropEndings(word.replace(/(^|[aeiouy])y/g, "$1Y")).toLowerCase();
}

/** @param {string} word */
function dropEndings(word) {
  const r1 = /^(gener|commun|arsen)/.exec(word)?.[0].length ?? regionAfter(word, 0);
  const r2 = regionAfter(word, r1);

  let rest = dropPlural(word);
  if (NOT_INFLECTED.test(rest)) return rest;
  rest = dropTense(rest, r1).replace(/(.[^aeiouy])[yY]$/, "$1i");
  rest = replaceSuffix(rest, STEP_2, r1);
  rest = replaceSuffix(rest, STEP_3, rest.endsWith("ative") ? r2 : r1);
  rest = replaceSuffix(rest, STEP_4, r2);

  const shorter = rest.slice(0, -1);
  if (shorter.length >= r2 && /(e|ll)$/.test(rest)) return shorter;
  return shorter.length >= r1 && rest.endsWith("e") && !SHORT_SYLLABLE.test(shorter) ? shorter : rest;
}

/**
 * Returns the offset after the first consonant that follows a vowel.
 * @param {string} word
 * @param {number} from
 */
function regionAfter(word, from) {
  const at = word.slice(from).search(/[aeiouy][^aeiouy]/);
  return at < 0 ? word.length : from + at + 2;
}

/** @param {string} word */
function dropPlural(word) {
  if (word.endsWith("sses")) return word.slice(0, -2);
  if (/ie[sd]$/.test(word)) return word.slice(0, word.length > 4 ? -2 : -1);
  return /[aeiouy].*[^us]s$/.test(word) ? word.slice(0, -1) : word;
}

/**
 * @param {string} word
 * @param {number} r1
 */
function dropTense(word, r1) {
  const match = /(eed|ed|ing)(ly)?$/.exec(word);
  if (!match) return word;
  const base = word.slice(0, match.index);
  if (match[1] === "eed") return match.index >= r1 ? `${base}ee` : word;
  if (!/[aeiouy]/.test(base)) return word;
  if (/([bdfgmnprt])\1$/.test(base)) return base.slice(0, -1);
  return /(at|bl|iz)$/.test(base) || (base.length === r1 && SHORT_SYLLABLE.test(base)) ? `${base}e` : base;
}

/**
 * @param {string} word
 * @param {ReturnType<typeof suffixRules>} rules
 * @param {number} region where the suffix may start at the earliest
 */
function replaceSuffix(word, { pattern, replacements }, region) {
  return word.replace(pattern, (suffix, _, at) => {
    const allowed = at >= region && (ONLY_AFTER.get(suffix)?.includes(word[at - 1]) ?? true);
    return allowed ? (replacements.get(suffix) ?? "") : suffix;
  });
}
