// Reads a file as lines of words. It follows lines.go, block.go and word.go in internal/upgrade/scan.

/** @import { ApiObject } from "./kinds.js" */
/** @import { Use, Vocabulary } from "./use.js" */
import { addKind, addVersion, inlineKinds, splitVersions } from "./kinds.js";
import { definedIn, withoutFunctions } from "./shell.js";
import { fallbacks, isDirective } from "./template.js";
import { CALL, DEFINED, FAR, FOREIGN, KEY, QUOTED, WORD } from "./use.js";
import {
  cutArguments,
  cutKey,
  followedBySwitch,
  namesGates,
  nextWord,
  trimEnd,
  Words,
  withDots,
  withoutComment,
} from "./words.js";

/**
 * @typedef {object} Block a line or a list's item, with all that is indented under it
 * @property {Block} [parent]
 * @property {number} indent
 * @property {number} depth
 * @property {string} key
 * @property {boolean} [item]
 * @property {string} [program] whose settings it holds
 * @property {ApiObject} [object] the last among its keys
 * @property {ApiObject} [versionOf] set if it is an "apiVersion" line
 * @property {boolean} [isProse] it describes something to people
 * @property {boolean} [isFolded] it is a command that goes on in the lines under it
 * @property {string} [group] with number, the parts of an API version
 * @property {string} [number]
 *
 * @typedef {{words: Words, program: string, flagged: boolean, aboutGates: boolean}} Command
 *
 * @typedef {object} RawUse
 * @property {number} line
 * @property {string} key
 * @property {string} program the command's
 * @property {number} form
 * @property {Block} block
 * @property {Command} command
 * @property {string[]} [kinds]
 * @property {boolean} isStray
 */

const [MAX_DEPTH, MAX_WORD, MAX_PARTS, GATE_REACH] = [64, 200, 6, 2];

/** @returns {Block} */
const newRoot = () => ({ indent: -1, depth: 0, key: "" });
/** @returns {Command} */
const newCommand = (aboutGates = false) => ({
  words: new Words([]),
  program: "",
  flagged: false,
  aboutGates,
});
/** @param {Block} block */
const parentOf = (block) => block.parent ?? block;

/**
 * Returns the uses in a text, in order.
 * @param {Vocabulary} vocabulary
 * @param {string} text
 * @param {string} ofFile the program that the file is named after
 * @param {Set<string>} functions the shell functions that the file defines
 * @param {boolean} inStrings the text is the strings of source code
 * @returns {Use[]}
 */
export function readLines(vocabulary, text, ofFile, functions, inStrings) {
  const scanner = new Scanner(vocabulary, functions);
  for (const line of text.split("\n")) scanner.read(line);
  const unsent = fallbacks(scanner.uses.length > 0 ? text : "");
  return scanner.uses.map((use) => {
    const [program, near] = [ownerOf(use.program, use.block) || ofFile, surroundings(use)];
    return {
      line: use.line,
      key: use.key,
      program: program || (inStrings ? scanner.program || FOREIGN : ""),
      form: inStrings ? QUOTED : use.form,
      origin: FAR,
      near,
      hasKind: Boolean(near),
      inDoubt: unsent.has(`${use.line} ${use.key}`) || mayBeAnothersGate(use, program),
    };
  });
}

/**
 * @param {RawUse} use
 * @param {string} program
 */
function mayBeAnothersGate({ key, isStray, block }, program) {
  if (!key.startsWith("gate:") || (program && program !== FOREIGN)) return false;
  return isStray || ownerOf("", block) === FOREIGN;
}

/**
 * @param {string} program the command's
 * @param {Block} block
 */
function ownerOf(program, block) {
  if (program && program !== FOREIGN) return program;
  for (let b = /** @type {Block | undefined} */ (block); b; b = b.parent) {
    if (b.program) return b.program;
  }
  return program;
}

/** @param {RawUse} use */
function surroundings({ key, block, command, kinds }) {
  const holderKey = parentOf(block).key;
  if (kinds) return new Words(kinds);
  if (block.versionOf?.kind) return new Words([block.versionOf.kind]);
  return key.startsWith("--") && command.program && holderKey !== "command" ? command.words : undefined;
}

class Scanner {
  /** @type {RawUse[]} */
  uses = [];
  line = 0;
  continued = false;
  inComment = false;
  sinceGates = GATE_REACH;
  /** The last of the product's programs that was named. */
  program = "";
  block = newRoot();
  command = newCommand();
  /** @type {Map<string, Command>} the keys of this line, each with the last command that had it */
  found = new Map();
  kinds = inlineKinds("");

  /**
   * @param {Vocabulary} vocabulary
   * @param {Set<string>} functions
   */
  constructor({ keys, programs }, functions) {
    this.functions = functions;
    this.keys = keys;
    this.programs = programs;
  }

  /** @param {string} whole */
  read(whole) {
    this.line++;
    const line = trimEnd(withoutComment(this.outsideComment(whole)), " \t");
    let content = line.replace(/^[ \t]+/, "");
    if (line === "---") [this.block, this.continued] = [newRoot(), false];
    if (line === "---" || content === "") return;
    this.found.clear();
    this.sinceGates++;
    this.kinds = inlineKinds(line);
    const indent = line.length - content.length;
    let defined = "";
    if (this.functions.size > 0) {
      defined = definedIn(content);
      content = withoutFunctions(content, this.functions);
    }
    if (!this.continued && !(this.block.isFolded && indent > this.block.indent)) {
      this.command = newCommand();
      if (isDirective(content)) this.push(Number.MAX_SAFE_INTEGER, false);
      else content = this.open(indent, content);
    }
    this.continued = content.endsWith("\\");
    if (this.block.isProse) return;
    if (this.functions.has(defined)) this.look(defined, DEFINED);
    this.words(withDots(content));
    for (const [api, kind] of splitVersions(line)) {
      this.kinds = kind ? new Map([[api, [kind]]]) : undefined;
      this.look(api);
    }
  }

  /** @param {string} line */
  outsideComment(line) {
    if (!this.inComment && !/^[ \t]*(\/\*\*?( |[ \t]*$)|\{\{(- )?\/\*)/.test(line)) return line;
    const end = line.indexOf("*/");
    this.inComment = end < 0;
    return end < 0 ? "" : line.slice(end + 2);
  }

  /** @param {string} key */
  look(key, form = WORD) {
    const { line, block, command } = this;
    if (!this.keys.has(key) || this.found.get(key) === command) return;
    this.found.set(key, command);
    this.uses.push({
      line,
      key,
      program: command.program,
      form,
      block,
      command,
      kinds: this.kinds?.get(key),
      isStray: this.sinceGates > GATE_REACH && (parentOf(block).key !== "" || /^[^A-Z]/.test(block.key)),
    });
  }

  /**
   * Starts the blocks of a line, and returns what follows its key.
   * @param {number} indent
   * @param {string} content
   */
  open(indent, content) {
    while (content.startsWith("- ")) {
      this.push(indent, true);
      this.block.key = parentOf(this.block).key;
      const rest = content.replace(/^- +/, "");
      [indent, content] = [indent + content.length - rest.length, rest];
    }
    this.push(indent, false);
    const [block, holder] = [this.block, parentOf(this.block)];
    const [key, value] = cutKey(content);
    const [word] = nextWord(value);
    Object.assign(block, { key, program: this.programs.get(cutArguments(key)[0]) });
    block.isProse ||= (key === "description" || key === "summary") && !/^ *\{? *$/.test(value);
    if (block.isProse) return value;
    this.command.aboutGates = namesGates(key) || namesGates(holder.key);
    if (cutArguments(holder.key)[1]) this.look(`--${key === "" || key === "name" ? word : key}`);
    if (key) this.key(block, followedBySwitch(content.slice(content.indexOf(key) + key.length)));
    if (key) this.values(key, KEY, value);
    block.isFolded = /^(command|cmd|shell|run)$/.test(key) && /^ *>-? *$/.test(value);
    this.describe(block, key === "kind" && /[{$]/.test(value) ? "" : word);
    return value;
  }

  /**
   * Looks for a block's key, alone and after the keys above it.
   * @param {Block} block
   * @param {boolean} switched
   */
  key(block, switched) {
    const form = parentOf(block).key === "properties" ? WORD : KEY;
    this.name(block.key, form, switched);
    const path = [block.key];
    for (let above = parentOf(block); path.length < MAX_PARTS && above.key; above = parentOf(above)) {
      if (above.item) continue;
      path.unshift(above.key);
      this.look(path.join("."), form);
    }
  }

  /**
   * @param {number} indent
   * @param {boolean} item
   */
  push(indent, item) {
    let b = this.block;
    while (b.indent > indent || (b.indent === indent && (b.item || !item)) || b.depth === MAX_DEPTH) {
      b = parentOf(b);
    }
    this.block = { parent: b, indent, depth: b.depth + 1, key: "", item, isProse: b.isProse };
  }

  /**
   * Takes from a line what it says of the block that holds it.
   * @param {Block} block
   * @param {string} word the first of its value
   */
  describe(block, word) {
    let [holder, key] = [parentOf(block), block.key];
    if (key === "" && holder.key === "command") {
      while (holder.key === "command") holder = parentOf(holder);
      key = "command";
    }
    let program = "";
    if (key === "apiVersion") block.versionOf = addVersion(holder);
    if (key === "kind") addKind(holder, word);
    else if (key === "group" || key === "version") this.addPart(block, word);
    else if (key === "apiVersion") program = this.programs.get(word.split(".")[0]) ?? "";
    else if (key === "name") program = this.programOfCommand(word);
    else if (key === "image" || key === "command") {
      program = this.programOfCommand(word) || (word && word[0] !== "-" ? FOREIGN : "");
    }
    if (program && (!holder.program || holder.program === FOREIGN)) holder.program = program;
  }

  /**
   * Records a "group" or "version" line. With the second of the two, it looks for their API version.
   * @param {Block} block
   * @param {string} word
   */
  addPart(block, word) {
    const holder = parentOf(block);
    holder[block.key === "group" ? "group" : "number"] = word;
    if (!holder.group || !holder.number) return;
    block.versionOf = addVersion(holder);
    this.look(`${holder.group}/${holder.number}`);
    [holder.group, holder.number] = ["", ""];
  }

  /** @param {string} word */
  programOfCommand(word) {
    const name = word.slice(word.lastIndexOf("/") + 1).replace(/\.exe$/, "");
    return this.programs.get(name) === name ? name : "";
  }

  /**
   * Reads the words of a line, after its key.
   * @param {string} text
   */
  words(text) {
    for (let from = 0, [raw, end] = nextWord(text); raw; from = end, [raw, end] = nextWord(text, end)) {
      const [gap, after, word] = [text.slice(from, end - raw.length), text.slice(end), trimEnd(raw, ".")];
      if (/[|;&]/.test(gap) || raw === "--") this.command = newCommand(this.command.aboutGates && gap === "");
      if (raw.endsWith("_") && after[0] === "(") end = text.indexOf(")", end) + 1 || text.length;
      const isPartOfRule = gap === ":" && /^:[\w./-]/.test(after) && word.includes("_");
      if (word === "" || word.length > MAX_WORD || isPartOfRule) continue;
      this.follow(word, gap, after);
      this.word(word, after);
    }
  }

  /**
   * @param {string} word
   * @param {string} after
   */
  word(word, after) {
    if (word[0] === "-") {
      const name = word.replace(/^-+/, "");
      this.look(`--${name}`);
      this.values(`--${name}`, WORD, after);
      this.gate(name, false);
    } else {
      this.name(word, after[0] === "(" ? CALL : WORD, followedBySwitch(after));
    }
    const isTag = /^:[\w./-]/.test(after);
    this.command.aboutGates ||= namesGates(word) && !isTag;
    if (this.command.aboutGates) this.sinceGates = 0;
  }

  /**
   * Looks for a flag or key with each value in the list that a text starts with.
   * @param {string} key
   * @param {number} form
   * @param {string} text
   */
  values(key, form, text) {
    const list = /^[= "',[]*([\w./,-]*)/.exec(text.slice(0, MAX_WORD))?.[1] ?? "";
    for (const value of list.split(",")) this.look(`${key}=${value}`, form);
  }

  /**
   * Takes from a word what it says of its command's program.
   * @param {string} word
   * @param {string} gap
   * @param {string} after
   */
  follow(word, gap, after) {
    const { command } = this;
    command.words.texts.push(word);
    const known = command.program !== "" && command.program !== FOREIGN;
    if (word[0] === "-" || after[0] === "=") {
      const [name, isList] = cutArguments(word);
      if (isList && (!known || this.programs.has(name))) command.program = this.programs.get(name) ?? "";
      command.flagged ||= word[0] === "-";
      return;
    }
    if (known || (command.flagged && (gap.includes("=") || (word[0] === "/" && !word.includes("bin/")))))
      return;
    const opens = !command.flagged && !gap.includes("$") && !parentOf(this.block).item;
    const program = this.programOfCommand(word);
    command.program = program || (opens ? FOREIGN : command.program);
    this.program = program || this.program;
  }

  /**
   * Looks for a word, and for the names inside a path or a dotted chain.
   * @param {string} word
   * @param {number} form
   * @param {boolean} switched
   */
  name(word, form, switched) {
    this.look(word, form);
    this.gate(word, switched);
    if (form !== WORD && !word.includes("/")) this.look(`key:${word.slice(word.lastIndexOf(".") + 1)}`, form);
    if (word.length > MAX_WORD || !/[./]/.test(word)) return;
    const folders = word.split("/");
    for (const [i, folder] of folders.slice(1).entries()) {
      this.look(folders[i], form);
      this.look(`${folders[i]}/${folder}`, form);
    }
    const parts = folders[folders.length - 1].split(".");
    for (let from = 0; from < parts.length; from++) {
      for (let to = from + 1; to <= Math.min(parts.length, from + MAX_PARTS); to++) {
        this.look(parts.slice(from, to).join("."), form);
      }
    }
  }

  /**
   * @param {string} word
   * @param {boolean} switched
   */
  gate(word, switched) {
    const isSwitch = switched && /^[A-Z]/.test(word);
    if (this.command.aboutGates || (isSwitch && this.sinceGates <= GATE_REACH)) this.sinceGates = 0;
    if (this.command.aboutGates || isSwitch) this.look(`gate:${word.toLowerCase()}`);
  }
}
