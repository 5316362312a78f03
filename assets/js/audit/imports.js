// Reads the imports of source code, as imports.go in internal/upgrade/scan does.

/** @import { CodeReader, Value } from "./code.js" */
/** @import { Token } from "./tokens.js" */
import { isAny, NO_TOKEN, nesting } from "./tokens.js";
import { FAR, NAMED, OTHER, OWN } from "./use.js";

/** @param {Token} token */
export const unquoted = ({ text }) => text.replace(/^["'`]+|([^"'`])["'`]+$/g, "$1");

/**
 * Returns the value of the module with a path.
 * @param {CodeReader} r
 * @param {string} written
 * @returns {Value}
 */
export function moduleOf(r, written) {
  const path = written.replace(/[./]v\d+$/, "");
  let origin = r.isOwn(written) ? OWN : OTHER;
  if (/^(\.|[@~]\/|(crate|self|super)$)/.test(written)) origin = FAR;
  r.importsProduct ||= origin === OWN;
  r.paths.push(path);
  return { origin, isModule: true, path, trail: path.split(/[/:]/).slice(-1) };
}

/**
 * Reads the import that starts at the current token, if one does.
 * @param {CodeReader} r
 */
export function readImport(r) {
  const { text, first } = r.at(0);
  if (isAny(text, "const", "let", "var") && r.at(1).text === "{") return readRequire(r);
  if (!r.language.imports.includes(text) || !(first || isAny(r.at(-1).text, ";", ":", "pub"))) return false;
  let end = 1;
  for (let depth = 0; r.at(end).text && (depth > 0 || !(r.at(end).first || r.at(end).text === ";")); end++) {
    depth += nesting(r.at(end).text);
  }
  readStatement(r, text, r.tokens.slice(r.i + 1, r.i + end));
  r.i += end - 1;
  return true;
}

/**
 * @param {CodeReader} r
 * @param {string} keyword
 * @param {Token[]} rest
 */
function readStatement(r, keyword, rest) {
  const n = rest.length;
  /** @type {(text: string, start: number, end: number) => number} */
  const indexOf = (text, start, end) => {
    const i = rest.findIndex((token, at) => at >= start && at < end && token.text === text);
    return i < 0 ? end : i;
  };
  /** @param {Token[]} tokens */
  const names = (tokens) => tokens.filter((token) => token.kind === "identifier");
  if (keyword === "from" && n > 0) {
    const end = indexOf("import", 1, n);
    const from = names(rest.slice(1, end)).reduce(
      (module, token) => imported(r, module, token),
      moduleOf(r, rest[0].text),
    );
    readItems(r, rest.slice(end + 1), from);
  } else if (n > 2 && rest[n - 2].text === "from") {
    const [from, brace] = [moduleOf(r, unquoted(rest[n - 1])), indexOf("{", 0, n - 2)];
    for (const { text } of names(rest.slice(0, brace))) r.imports.set(text, from);
    readItems(r, rest.slice(brace, n - 2), from);
  } else if (keyword === "import") readModules(r, rest);
  else readItems(r, rest);
}

/** @param {CodeReader} r */
function readRequire(r) {
  let end = 2;
  while (!isAny(r.at(end).text, "", "{", "}")) end++;
  if (r.at(end + 2).text !== "require" || r.at(end + 4).kind !== "quoted") return false;
  readItems(r, r.tokens.slice(r.i + 2, r.i + end), moduleOf(r, unquoted(r.at(end + 4))));
  r.i += end + 5;
  return true;
}

/**
 * @param {CodeReader} r
 * @param {Token[]} items
 */
function readModules(r, items) {
  /** @type {Value} */
  let module = { origin: FAR, trail: [] };
  for (const [i, token] of items.entries()) {
    const before = items[i - 1] ?? NO_TOKEN;
    if (token.kind === "quoted") bindPackage(r, moduleOf(r, unquoted(token)), before);
    if (token.kind !== "identifier" || token.text === "as" || r.language.bareTypes) continue;
    if (before.text === ".") {
      module = imported(r, module, token);
    } else {
      module = before.text === "as" ? { ...module, isModule: true } : moduleOf(r, token.text);
      r.imports.set(token.text, module);
    }
  }
}

/**
 * @param {CodeReader} r
 * @param {Value} module
 * @param {Token} before
 */
function bindPackage(r, module, before) {
  if (before.text === ".") importAll(r, module);
  else
    r.imports.set(
      before.kind === "identifier" ? before.text : module.trail[0].replace(/^go-|-go$/g, ""),
      module,
    );
}

/**
 * @param {CodeReader} r
 * @param {Token[]} items
 * @param {Value} [from]
 */
function readItems(r, items, from) {
  const groups = [from];
  let [item, name, renames] = [from, "", false];
  for (const token of [...items, { ...NO_TOKEN, text: "," }]) {
    const { text, kind } = token;
    if (text === "{") groups.push(item);
    else if (isAny(text, ",", "}")) {
      if (name && item) r.imports.set(name, item);
      if (text === "}" && groups.length > 1) groups.pop();
      [item, name, renames] = [groups.at(-1), "", false];
    } else if (isAny(text, "as", ":")) renames = true;
    else if (text === "*" && item) {
      importAll(r, item);
      name = "";
    } else if (kind === "identifier") [item, name] = renames ? [item, text] : itemOf(r, item, token);
  }
}

/**
 * @param {CodeReader} r
 * @param {Value | undefined} from
 * @param {Token} token
 * @returns {[item: Value, name: string]}
 */
function itemOf(r, from, token) {
  if (!from) return [moduleOf(r, token.text), token.text];
  if (token.text === "self") return [from, from.trail[0]];
  return token.text === "type" ? [from, ""] : [imported(r, from, token), token.text];
}

/**
 * @param {CodeReader} r
 * @param {Value} from
 * @param {Token} token
 * @returns {Value}
 */
function imported(r, from, { text, line }) {
  r.look(text, line, NAMED, from);
  return { origin: from.origin, trail: [text], from };
}

/**
 * @param {CodeReader} r
 * @param {Value} module
 */
function importAll(r, module) {
  if (module.origin === OWN) r.wildcard = module;
}
