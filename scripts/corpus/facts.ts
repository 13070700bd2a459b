import { stripEscapes } from '../../src/pipeline/clean.js';

/** Something that the reader of a recording needs; see test/corpus/README.md. */
export type Fact = string | { line?: string[]; at?: string; path?: string; never?: string };

/** The facts that cannot be read from `output`. What a mark says does not count. */
export function missingFacts(facts: Fact[], output: string): Fact[] {
  const text = stripEscapes(output).replace(/\[[^[\]\n]*cx raw[^\]\n]*\]/g, '');
  const lines = text.split(/[\r\n]+/).map(oneSpaced);
  const flat = oneSpaced(text);
  const files = facts.flatMap((fact) => (typeof fact !== 'string' && fact.at ? [splitPlace(fact.at)[0]] : []));
  return facts.filter((fact) => {
    if (typeof fact === 'string') return !flat.includes(oneSpaced(fact));
    const { line: words, at, path, never } = fact;
    if (words) return !lines.some((line) => words.every((word) => wordPattern(word).test(line)));
    if (at) return !showsPlace(lines, at, files);
    if (path) return !showsPath(flat, path);
    return new RegExp(never ?? '', 'im').test(text);
  });
}

function oneSpaced(text: string): string {
  return text.trim().split(/\s+/).join(' ');
}

function literal(text: string): string {
  return text.replace(/[^\w ]/g, (char) => (char < '\x7f' ? `\\${char}` : char));
}

/** A number must not be a part of a longer one. */
function wordPattern(word: string, notAfter = ''): RegExp {
  const start = /^\d/.test(word) ? `(?<!\\d[.${notAfter}]?)` : '';
  return new RegExp(`${start}${literal(oneSpaced(word))}${/\d$/.test(word) ? '(?!\\.?\\d)' : ''}`, 'i');
}

function splitPlace(place: string): [string, string] {
  const colon = place.lastIndexOf(':');
  return [place.slice(0, colon), place.slice(colon + 1)];
}

/** The number stands after the file, on its line or below it and before any other file. */
function showsPlace(lines: string[], place: string, files: string[]): boolean {
  const [file, number] = splitPlace(place);
  const lineNumber = wordPattern(number, ':');
  const rivals = [...new Set(files)].filter((other) => !other.includes(file) && !file.includes(other));
  return lines.some((line, start) => {
    if (!line.includes(file)) return false;
    const below = lines.slice(start + 1);
    const end = below.findIndex((next) => rivals.some((rival) => next.includes(rival)));
    const scope = [line.slice(line.indexOf(file) + file.length), ...(end < 0 ? below : below.slice(0, end))];
    return scope.some((text) => lineNumber.test(text));
  });
}

function showsPath(text: string, path: string): boolean {
  let rest: string | undefined = text;
  for (const part of path.split('/').filter(Boolean)) {
    const found: RegExpExecArray | null = new RegExp(`(?<![\\w.-])${literal(part)}(?![\\w-]|\\.\\w)`).exec(rest ?? '');
    rest = found ? rest?.slice(found.index + part.length) : undefined;
  }
  return rest !== undefined;
}
