/** The first branch keeps the letter of an escape such as `\n` out of the word after it. */
const WORD = /\\[nrt]|\w[\w.-]*/g;
const FILE_NAME =
  /\.(?:[cm]?[jt]sx?|jsonc?|mdx?|rst|txt|pyi?|rb|rs|go|exs?|heex|erl|java|kts?|scala|swift|c|cc|cpp|h|hpp|cs|php|lua|dart|zig|sh|sql|proto|ya?ml|toml|ini|cfg|conf|lock|xml|gradle|html|s?css|vue|svelte|tf|csv|ipynb)$/;
const COMPOUND = /[a-z][A-Z]|[A-Za-z\d]_+[A-Za-z\d]|[A-Z]{2}[a-z]{2}|^__[a-z]/;
const DEFINITION =
  /\b(?:function\*?|class|interface|enum|struct|trait|def|defp|defmodule|fn|fun|func(?: \([^()\n]{1,80}\))?|CREATE TABLE|(?:export|pub) (?:const|let|type|static)|^(?:const|let|var|type)) ([\p{L}_][\p{L}\p{N}_]*)(?= ?[(<{:=\n]| (?:extends|implements|do|struct|interface)\b)/gmu;
const MAX_NAME = 64;

/** The words that a model could not guess: compound identifiers and file names. */
export function namesIn(text: string): Set<string> {
  const names = new Set<string>();
  for (const word of new Set(text.match(WORD))) {
    if (word.length > 4 * MAX_NAME) continue;
    const whole = word.endsWith('.') ? word.slice(0, -1) : word;
    if (FILE_NAME.test(whole) && whole.length <= MAX_NAME) names.add(whole);
    else for (const piece of whole.split(/[.-]/)) if (isIdentifier(piece)) names.add(piece);
  }
  return names;
}

/** The functions, classes, types and top-level constants that a piece of code defines. */
export function definitionsIn(code: string): string[] {
  const names = Array.from(code.matchAll(DEFINITION), ([, name = '']) => name);
  return [...new Set(names)].filter((name) => name.length <= MAX_NAME);
}

function isIdentifier(word: string): boolean {
  if (word.length < 4 || word.length > MAX_NAME || !COMPOUND.test(word) || /^\d/.test(word)) return false;
  // Keys, hashes and base64 change between digits, capitals and small letters all the time.
  const changes = word.match(/[a-z][A-Z]|[A-Za-z]\d|\d[A-Za-z]/g)?.length ?? 0;
  return word.length < 12 || changes * 3.5 < word.length;
}
