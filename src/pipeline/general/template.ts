import { URGENT_WORDS } from '../../formats/shared/signals.js';

const [WORD, DIGIT, SPACE] = [1, 2, 3];
const CLASSES = new Uint8Array(128)
  .fill(WORD, 65, 91)
  .fill(WORD, 97, 123)
  .fill(WORD, 95, 96)
  .fill(DIGIT, 48, 58)
  .fill(SPACE, 9, 14)
  .fill(SPACE, 32, 33);
const LETTER_E = 69;

/** A hash of the last four characters, whatever their letter case. */
const rolled = (hash: number, code: number): number => ((hash << 5) | (code & 31)) & 0xfffff;
const hashOf = (text: string): number => [...text].reduce((hash, char) => rolled(hash, char.charCodeAt(0)), 0);
const ERR = hashOf('err');
/** A bit for each hash. */
const URGENT_STARTS = new Uint8Array(0x20000);
for (const word of URGENT_WORDS) {
  const hash = hashOf(word.slice(0, 4));
  URGENT_STARTS[hash >> 3] = (URGENT_STARTS[hash >> 3] ?? 0) | (1 << (hash & 7));
}

/**
 * A hash that is the same for lines that differ only in times, ids and numbers: every word with a digit in it counts
 * as one and the same, and white space does not count.
 */
export function templateOf(text: string): number {
  return scan(text) >> 1;
}

/**
 * Twice the template, plus one if the line may be urgent. Every line of a log comes through here, and one pass that
 * tells both takes half the time of two.
 */
export function scan(text: string): number {
  let hash = 0;
  let word = 0;
  let hasDigit = false;
  let recent = 0;
  let urgent = 0;
  for (let index = 0; index <= text.length; index++) {
    const code = index < text.length ? text.charCodeAt(index) : 32;
    const kind = code < 128 ? CLASSES[code] : 0;
    recent = rolled(recent, code);
    urgent |= (URGENT_STARTS[recent >> 3] ?? 0) >> (recent & 7);
    if (kind === WORD) word = (Math.imul(word, 31) + code) | 0;
    else if (kind === DIGIT) hasDigit = true;
    else {
      if (code > 127 || recent >> 5 === ERR || (hasDigit && (word & ~32) === LETTER_E)) urgent = 1;
      if (hasDigit || word !== 0) hash = Math.imul(hash ^ (hasDigit ? 1 : word), 16777619) + 7;
      if (kind !== SPACE) hash = Math.imul(hash ^ code, 16777619) + 7;
      word = 0;
      hasDigit = false;
    }
  }
  // Small enough for V8 to store without a box.
  return (((hash ^ (hash >>> 15)) & 0x1fffffff) << 1) | (urgent & 1);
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
