// The tokenizer first splits text into words, groups of three digits, runs of punctuation and runs of white space.
// The estimate finds the same runs and prices each by its length. The prices were fitted to tool output, code and prose.
const PRICE = {
  word: 1,
  letter: 0.05,
  consonant: 0.1,
  joiningMark: 0.4,
  mark: 0.07,
  repeat: 0.06,
  accented: 0.5,
  alphabetic: 0.27,
  ideograph: 0.68,
  symbol: 1,
  repeatedSymbol: 0.3,
};
/** A word of up to this many letters is nearly always one token. */
const SHORT_WORD = 4;
const SAMPLES = 128;
const SAMPLE_CHARS = 2048;

/** A fast estimate of the `o200k_base` tokens in `text`. A large text is sampled evenly. */
export function estimateTokens(text: string): number {
  if (text.length <= SAMPLES * SAMPLE_CHARS) return Math.ceil(priceOf(text));
  const stride = text.length / SAMPLES;
  let sampled = 0;
  for (let index = 0; index < SAMPLES; index++) {
    const start = Math.floor(index * stride);
    sampled += priceOf(text.slice(start, start + SAMPLE_CHARS));
  }
  return Math.ceil((sampled * stride) / SAMPLE_CHARS);
}

const SPACE = 32;
const VOWEL_BITS = 0x2208222;
const isLower = (code: number): boolean => code >= 97 && code <= 122;
const isUpper = (code: number): boolean => code >= 65 && code <= 90;
const isLetter = (code: number): boolean => isLower(code) || isUpper(code);
const isVowel = (code: number): boolean => ((VOWEL_BITS >> (code & 31)) & 1) === 1;
const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isBreak = (code: number): boolean => code === 10 || code === 13;
const isBlank = (code: number): boolean => code === SPACE || code === 9;
const isMark = (code: number): boolean =>
  code >= 0 && code < 128 && !isLetter(code) && !isDigit(code) && !isBlank(code) && !isBreak(code);

function priceOf(text: string): number {
  const codeAt = (index: number): number => (index >= 0 && index < text.length ? text.charCodeAt(index) : -1);
  let total = 0;
  let at = 0;
  while (at < text.length) {
    const start = at;
    const code = codeAt(at++);
    const before = codeAt(start - 1);
    if (isLetter(code)) {
      if (isUpper(code)) while (isUpper(codeAt(at))) at++;
      total += before > 127 && before < 0x250 ? 0 : PRICE.word;
      // Three consonants in a row are a sign of a hash or an abbreviation, which splits into more tokens.
      for (let consonants = isVowel(code) ? 0 : 1; isLower(codeAt(at)); at++) {
        consonants = isVowel(codeAt(at)) ? 0 : consonants + 1;
        if (consonants > 2) total += PRICE.consonant;
      }
      total += Math.max(0, at - start - SHORT_WORD) * PRICE.letter;
    } else if (isDigit(code)) {
      while (isDigit(codeAt(at))) at++;
      total += Math.ceil((at - start) / 3) + (isBlank(before) ? 1 : 0);
    } else if (isBlank(code)) {
      while (isBlank(codeAt(at))) at++;
      // The last blank joins what follows it.
      if (!isBreak(codeAt(at))) total += Math.ceil((at - start - 1) / 64);
    } else if (isBreak(code)) {
      while (isBreak(codeAt(at))) at++;
      total += (isMark(before) ? 0 : 1) + ((at - start) >> 4);
    } else if (isMark(code)) {
      for (; isMark(codeAt(at)); at++) {
        if (codeAt(at) === codeAt(at - 1)) total += PRICE.repeat;
        else if (at - start > 1) total += PRICE.mark;
      }
      total += at - start === 1 && before !== SPACE && isLetter(codeAt(at)) ? PRICE.joiningMark : 1;
    } else {
      total += priceBeyondAscii(code, before);
    }
  }
  return total;
}

function priceBeyondAscii(code: number, before: number): number {
  if (code < 0x250 || (code >= 0x1e00 && code < 0x1f00)) return PRICE.accented;
  if (code < 0x2000) return PRICE.alphabetic * (before < 128 ? 2 : 1);
  if (code >= 0x3000 && code < 0xd800) return PRICE.ideograph;
  return code === before ? PRICE.repeatedSymbol : PRICE.symbol;
}
