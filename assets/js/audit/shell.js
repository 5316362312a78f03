// A shell script's own functions, as shell.go in internal/upgrade/scan reads them.

import { trimEnd } from "./words.js";

const MAY_HOLD_SHELL = /(?:^|[/\\])\.?[^./\\]*$|\.(?:sh|bash|zsh|ksh|bats|mk|ya?ml|tpl|tmpl)$/;
const DEFINITION = /^(?:function +([\w-]+)(?: *\(\))?|([\w-]+) *\(\)) *(?:[{(]|$)/;
const COMMAND_NAME =
  /((?:^|[|;&`!]|\$\(|\{ ) *(?:(?:function|if|elif|then|else|while|until|do) +)?)([\w-]+)([^ ;()`]?)/g;

/**
 * Returns the name of the shell function that a line starts, or "".
 * @param {string} content
 */
export function definedIn(content) {
  const [, afterKeyword, name = ""] = DEFINITION.exec(content) ?? [];
  return afterKeyword ?? name;
}

/**
 * @param {string} name the file's
 * @param {string} text
 */
export function shellFunctions(name, text) {
  /** @type {Set<string>} */
  const names = new Set();
  if (!MAY_HOLD_SHELL.test(name)) return names;
  let waiting = "";
  for (const line of text.split("\n")) {
    const content = trimEnd(line, " \t\r").replace(/^[ \t\r]+/, "");
    if (waiting && content[0] === "{") names.add(waiting);
    waiting = definedIn(content);
    if (waiting && !content.endsWith(`${waiting}()`)) names.add(waiting);
  }
  return names;
}

/**
 * Puts a neutral word where a line defines or runs one of the functions.
 * @param {string} content
 * @param {Set<string>} functions
 */
export function withoutFunctions(content, functions) {
  return content.replace(COMMAND_NAME, (all, before, name, after) =>
    after === "" && functions.has(name) ? `${before}f` : all,
  );
}
