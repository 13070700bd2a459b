const MAX_PATTERN_CHARS = 10_000;
const LEADING_FLAGS = /^\(\?([aiLmsux]+)\)/;
/** An escape, a character class, or one of the spellings that Python has and JavaScript has not. */
const PYTHON_SYNTAX = /\\.|\[\^?\]?(?:\\.|[^\]\\])*\]?|\(\?P<|\(\?P=(\w+)\)|\(\?#[^)]*\)?|\{,(?=\d+\})/gs;
const VERBOSE_SYNTAX = new RegExp(`${PYTHON_SYNTAX.source}|\\s+|#[^\\n]*`, 'gs');
const ANCHORS: Record<string, string> = { '\\A': '^', '\\Z': '$', '\\z': '$' };

/** Compiles a pattern in Python's spelling or JavaScript's. Throws a `SyntaxError` if it is neither. */
export function compilePattern(pattern: string, flags = ''): RegExp {
  if (pattern.length > MAX_PATTERN_CHARS)
    throw new SyntaxError(`longer than the limit of ${MAX_PATTERN_CHARS} characters`);
  const [prefix = '', letters = ''] = LEADING_FLAGS.exec(pattern) ?? [];
  const inline = [...'ims'].filter((flag) => letters.includes(flag)).join('');
  return new RegExp(translate(pattern.slice(prefix.length), letters.includes('x')), inline + flags);
}

function translate(source: string, verbose: boolean): string {
  return source.replace(verbose ? VERBOSE_SYNTAX : PYTHON_SYNTAX, (token: string, name: string | undefined) => {
    if (token === '(?P<') return '(?<';
    if (token === '{,') return '{0,';
    if (name) return `\\k<${name}>`;
    // In Python a `]` that comes first in a class is a member of it.
    if (token.startsWith('[')) return token.replace(/^(\[\^?)\](?=.)/s, '$1\\]');
    // A comment that is never closed is left for RegExp to refuse.
    if (token.startsWith('(') && !token.endsWith(')')) return token;
    return token.startsWith('\\') ? (ANCHORS[token] ?? token) : '';
  });
}

const CONTROLS: Record<string, string> = { n: '\n', t: '\t', '\\': '\\' };
const REFERENCE = /\\(\d\d?)|\\g<(\w+)>|\\([nt\\])/g;

/** Makes the replacer for a replacement with `\1` and `\g<name>`. As in Python, `$` is plain text. */
export function compileReplacement(replacement: string): (...match: unknown[]) => string {
  return (...match) =>
    replacement.replace(REFERENCE, (_, number?: string, name?: string, control?: string) => {
      if (control) return CONTROLS[control] ?? '';
      const key = number ?? name ?? '';
      const value: unknown = /^\d+$/.test(key) ? match[Number(key)] : Reflect.get(Object(match.at(-1)), key);
      return typeof value === 'string' ? value : '';
    });
}

/** The first group that `replacement` names and `pattern` does not have. */
export function missingGroup(pattern: RegExp, replacement: string): string | undefined {
  // The empty alternative always matches, and so lists every group.
  const groups = new RegExp(`|${pattern.source}`).exec('');
  return [...replacement.matchAll(REFERENCE)]
    .map(([, number, name]) => number ?? name)
    .find(
      (key) => key && (/^\d+$/.test(key) ? Number(key) >= (groups?.length ?? 0) : !(key in (groups?.groups ?? {}))),
    );
}
