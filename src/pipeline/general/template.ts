const WORD = 1;
const DIGIT = 2;
const SPACE = 3;
const CLASSES = new Uint8Array(128).map((_, code) => {
  const char = String.fromCharCode(code);
  if (/\d/.test(char)) return DIGIT;
  return /[A-Za-z_]/.test(char) ? WORD : /\s/.test(char) ? SPACE : 0;
});

/**
 * A hash that is the same for lines that differ only in times, ids and numbers: every word with a digit in it counts
 * as one and the same, and white space does not count.
 */
export function templateOf(text: string): number {
  let hash = 0;
  let word = 0;
  let hasDigit = false;
  for (let index = 0; index <= text.length; index++) {
    const code = index < text.length ? text.charCodeAt(index) : 32;
    const kind = code < 128 ? CLASSES[code] : 0;
    if (kind === WORD) word = (Math.imul(word, 31) + code) | 0;
    else if (kind === DIGIT) hasDigit = true;
    else {
      if (hasDigit || word !== 0) hash = Math.imul(hash ^ (hasDigit ? 1 : word), 16777619) + 7;
      if (kind !== SPACE) hash = Math.imul(hash ^ code, 16777619) + 7;
      word = 0;
      hasDigit = false;
    }
  }
  // Small enough for V8 to store without a box.
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}

const NAME = /[^\s"',=()[\]]+/g;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** The text with one and the same word for each path, address, qualified name and UUID. */
export function withoutNames(text: string): string {
  return text.replace(NAME, (word) => (/[/\\@]|::/.test(word) || UUID.test(word) ? '_' : word));
}

/** Coarser than the template: names and quoted text do not count either. */
export function shapeOf(text: string): number {
  return templateOf(withoutNames(text.replace(/"[^"]{0,200}"(?!:)|`[^`]{0,200}`|'[^']{0,200}'/g, '0')));
}
