// Follows the names in source code from its imports, as code.go in internal/upgrade/scan does.

/** @import { Language } from "./data.js" */
/** @import { Token } from "./tokens.js" */
/** @import { Use, Vocabulary } from "./use.js" */
import { moduleOf, readImport, unquoted } from "./imports.js";
import { isAny, NO_TOKEN, nesting } from "./tokens.js";
import { ARGUMENT, FAR, MEMBER, NAMED, OTHER } from "./use.js";
import { trimEnd, Words } from "./words.js";

/**
 * @typedef {{origin: number, trail: string[], typeName?: string, isModule?: boolean, path?: string, from?: Value}} Value
 * @typedef {{opener: string, owner: Value, result: Value, target?: string, inAttribute?: boolean, call?: Call}} Bracket
 * @typedef {{name: string, line: number, of: Value, commas: number}} Call
 */

/** @type {Value[]} */
const [UNKNOWN, UNRELATED] = [FAR, OTHER].map((origin) => ({ origin, trail: [] }));

/** @param {string} name */
const typeName = (name) => (/^[A-Z]/.test(name) ? name : "");

/** @param {string} name */
function lastWord(name) {
  const start = trimEnd(name, "abcdefghijklmnopqrstuvwxyz").length;
  return name.slice(start < name.length && typeName(name[start - 1] ?? "") ? start - 1 : start);
}

/**
 * @param {Vocabulary} vocabulary
 * @param {Language} language
 * @param {Token[]} tokens
 */
export function readCode(vocabulary, language, tokens) {
  const r = new CodeReader(vocabulary, language, tokens);
  for (; r.i < tokens.length; r.i++) r.read(tokens[r.i]);
  const uses = r.uses.filter(
    (use) => !(use.form === MEMBER && use.origin === FAR && r.declared.has(use.key)),
  );
  return { uses, importsProduct: r.importsProduct };
}

export class CodeReader {
  i = 0;
  /** @type {Use[]} */
  uses = [];
  /** @type {Map<string, Value>} */
  imports = new Map();
  /** @type {Map<string, Value>} */
  variables = new Map();
  declared = new Set();
  /** @type {string[]} */
  paths = [];
  /** @type {Value | undefined} */
  wildcard;
  importsProduct = false;
  /** @type {Token[]} */
  classes = [];
  inMethod = false;
  current = UNKNOWN;
  /** @type {Bracket[]} */
  brackets = [{ opener: "", owner: UNKNOWN, result: UNKNOWN }];

  /**
   * @param {Vocabulary} vocabulary
   * @param {Language} language
   * @param {Token[]} tokens
   */
  constructor(vocabulary, language, tokens) {
    this.vocabulary = vocabulary;
    this.language = language;
    this.tokens = tokens;
  }

  /** @param {number} offset */
  at(offset) {
    return this.tokens[this.i + offset] ?? NO_TOKEN;
  }

  get top() {
    return this.brackets[this.brackets.length - 1];
  }

  /** @param {string} path */
  isOwn(path) {
    return this.vocabulary.ownPaths.test(path.toLowerCase());
  }

  /**
   * @param {string} name
   * @param {number} line
   * @param {number} form
   * @param {Value} of
   */
  look(name, line, form, of) {
    const key = `code:${name}`;
    if (!this.vocabulary.keys.has(key)) return;
    const trail = new Words(
      [...of.trail, of.typeName ?? ""].flatMap((text) => (of.isModule ? text : [text, lastWord(text)])),
    );
    this.uses.push({
      line,
      key,
      program: "",
      form,
      origin: of.origin,
      trail,
      packages: of.path ? [of.path] : this.paths,
    });
  }

  /** @param {Token} token */
  read(token) {
    const { text, kind, first } = token;
    const startsStatement = first && text !== "." && !isAny(this.at(-1).text, "=", ".");
    const separates = text === ";" || (text === "," && this.at(2).text !== ":=");
    if (startsStatement || separates || nesting(text) < 0) this.assign();
    if (first && this.brackets.length === 1)
      this.classes = this.classes.filter(({ indent }) => indent < token.indent);
    if (kind === "quoted") this.current = UNRELATED;
    else if (kind === "identifier") this.readName(token);
    else if (nesting(text) > 0) this.open(token);
    else if (nesting(text) < 0 && this.brackets.length > 1) this.close();
    else if (text === "," && this.top.call && this.at(1).text !== ")") this.top.call.commas++;
    else if (text === "=" && this.at(-2).text === ":") this.assign();
  }

  assign() {
    const { top, current } = this;
    if (!top.target) return;
    const trail = [top.target, current.typeName ?? "", ...current.trail.slice(0, 2)];
    this.variables.set(top.target, { ...current, trail, typeName: "", from: undefined });
    top.target = "";
  }

  /** @param {Token} token */
  open({ text, first, line }) {
    const [before, callee] = [this.at(-1), this.current];
    let [owner, result] = [this.top.owner, UNRELATED];
    /** @type {Call | undefined} */
    let call;
    const isName = before.kind === "identifier";
    const follows =
      !first && (isName ? !isAny(before.text, "return", "default") : isAny(before.text, ")", "]"));
    if (follows && text === "[") result = UNKNOWN;
    else if (follows && (text === "(" || isName)) {
      const { origin, trail, typeName, from } = callee;
      owner = from && !from.isModule ? { ...callee, trail: [...trail, ...from.trail] } : callee;
      result = { origin, trail, typeName };
      if (from && text === "(") call = { name: trail[0], line, of: from, commas: 0 };
    } else if (text === "(") [owner, result] = [UNKNOWN, UNKNOWN];
    else if (before.text === ":") owner = { ...owner, trail: [this.at(-2).text], typeName: "" };
    else if (isAny(before.text, ")", "=>")) owner = UNKNOWN;
    if (call && this.at(1).kind === "quoted") this.lookAtCall(call, `(${unquoted(this.at(1))}`);
    this.brackets.push({
      opener: text,
      target: text === "(" && this.at(-2).text === "class" ? before.text : "",
      owner,
      result,
      call,
      inAttribute: this.top.inAttribute || before.text === "#",
    });
  }

  close() {
    const { call, result } = this.top;
    if (call) this.lookAtCall(call, `/${call.commas + 1}`);
    this.current = result;
    this.brackets.pop();
  }

  /**
   * @param {Call} call
   * @param {string} suffix
   */
  lookAtCall({ name, line, of }, suffix) {
    this.look(name + suffix, line, of.isModule ? NAMED : MEMBER, of);
  }

  /** @param {Token} token */
  readDeclaration(token) {
    const { text, line } = token;
    this.look(text, line, NAMED, UNKNOWN);
    this.declared.add(`code:${text}`);
    this.variables.set(text, { origin: FAR, trail: [text] });
    this.current = UNRELATED;
    this.inMethod = this.at(-1).text !== "class";
    if (this.inMethod) this.lookInClass(text, line);
    else this.classes.push(token);
    if (!this.inMethod && this.at(1).text === "extends") this.top.target = text;
  }

  /**
   * @param {string} name
   * @param {number} line
   */
  lookInClass(name, line) {
    const of = this.variables.get(this.classes.at(-1)?.text ?? "");
    if (of && this.brackets.length === 1) this.look(name, line, MEMBER, of);
  }

  isArgument() {
    const around = this.top.opener + this.at(1).text;
    const isKey = isAny(around, "(=", "{:") || (this.top.inAttribute && isAny(around, "(,", "()"));
    return isKey && isAny(this.at(-1).text, "(", "{", ",");
  }

  /** @param {Token} token */
  readName(token) {
    const [{ text, line }, before, next] = [token, this.at(-1).text, this.at(1).text];
    if (isAny(before, ".", "::")) this.readMember(token);
    else if (readImport(this)) return;
    else if (text === "require" && next === "(" && this.at(2).kind === "quoted") {
      this.current = moduleOf(this, unquoted(this.at(2)));
      this.i += 3;
    } else if (this.language.declarers.includes(before)) {
      this.readDeclaration(token);
    } else if (this.isArgument()) {
      this.look(text, line, ARGUMENT, this.top.owner);
      this.look(`${text}=${unquoted(this.at(2))}`, line, ARGUMENT, this.top.owner);
    } else if (text === "as" && before === ")") {
      this.top.target = next;
      this.assign();
    } else this.readRoot(token);
  }

  /** @param {Token} token */
  readMember({ text, line }) {
    const from = this.current;
    this.look(text, line, from.isModule || isAny(this.at(-2).text, "self", "this") ? NAMED : MEMBER, from);
    this.current = { origin: from.origin, trail: [text], typeName: typeName(text) || from.typeName, from };
  }

  /** @param {Token} token */
  readRoot({ text, line, first }) {
    const [imported, next, isSet] = [this.imports.get(text), this.at(1).text, this.isSet()];
    let value = imported ?? this.variables.get(text);
    if (imported?.from && !isSet) this.look(imported.trail[0], line, NAMED, imported.from);
    if (!value && ((next === "::" && !typeName(text)) || (isAny(next, ".", "(") && this.isOwn(text))))
      value = moduleOf(this, text);
    if (!value) {
      const mayBeImported = !isSet && (next === "(" || typeName(text));
      this.look(text, line, NAMED, (mayBeImported && this.wildcard) || UNKNOWN);
      if (isSet && first && !this.inMethod) this.lookInClass(text, line);
    }
    this.current = {
      origin: FAR,
      trail: [text],
      ...value,
      typeName: typeName(imported?.from ? imported.trail[0] : text),
    };
    if (isSet) this.top.target ||= text;
  }

  isSet() {
    const [{ first }, next] = [this.at(0), this.at(1)];
    const starts = first || isAny(this.at(-1).text, "(", ",", "let", "const", "var", "mut");
    if (isAny(next.text, "=", ":=") || (next.text === "," && this.at(3).text === ":=")) return true;
    if (next.text === ":") return starts && !this.at(2).first;
    return this.language.bareTypes && starts && !first && (next.kind === "identifier" || next.text === "*");
  }
}
