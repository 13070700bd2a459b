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
const [LOWER, UPPER, DIGIT, BLANK, BREAK, MARK, BEYOND] = [0, 1, 2, 3, 4, 5, 6];
const KINDS = new Uint8Array(128).fill(MARK).fill(LOWER, 97, 123).fill(UPPER, 65, 91).fill(DIGIT, 48, 58);
KINDS[SPACE] = KINDS[9] = BLANK;
KINDS[10] = KINDS[13] = BREAK;

/** One flat loop. V8 took 60 ms to optimise nested ones, and Node waits for that before it exits. */
function priceOf(text: string): number {
  let total = 0;
  let before = -1;
  let kindBefore = BEYOND;
  let lengthBefore = 0;
  let consonants = 0;
  let joins = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const kind = code < 128 ? (KINDS[code] ?? MARK) : BEYOND;
    // The length of the run so far. Capitals and the small letters after them are one word.
    const length: number = kind === kindBefore || (kind === LOWER && kindBefore === UPPER) ? lengthBefore + 1 : 1;
    if (kind === LOWER || kind === UPPER) {
      const isVowel = ((VOWEL_BITS >> (code & 31)) & 1) === 1;
      if (length === 1) {
        total += (before > 127 && before < 0x250 ? 0 : PRICE.word) + (joins ? PRICE.joiningMark - 1 : 0);
        consonants = isVowel ? 0 : 1;
      } else if (kind === LOWER) {
        // Three consonants in a row are a sign of a hash or an abbreviation, which splits into more tokens.
        consonants = isVowel ? 0 : consonants + 1;
        if (consonants > 2) total += PRICE.consonant;
      }
      if (length > SHORT_WORD) total += PRICE.letter;
    } else if (kind === DIGIT) total += (length % 3 === 1 ? 1 : 0) + (kindBefore === BLANK ? 1 : 0);
    // The last blank joins what follows it, and all of them join a line end.
    else if (kind === BLANK) total += length % 64 === 2 ? 1 : 0;
    else if (kind === BREAK) {
      if (kindBefore === BLANK) total -= (lengthBefore + 62) >> 6;
      if ((length === 1 && kindBefore !== MARK) || length % 16 === 0) total += 1;
    } else if (kind === MARK) total += length === 1 ? 1 : code === before ? PRICE.repeat : length > 2 ? PRICE.mark : 0;
    else total += priceBeyondAscii(code, before);
    joins = kind === MARK && length === 1 && before !== SPACE;
    before = code;
    kindBefore = kind;
    lengthBefore = length;
  }
  return total;
}

function priceBeyondAscii(code: number, before: number): number {
  if (code < 0x250 || (code >= 0x1e00 && code < 0x1f00)) return PRICE.accented;
  if (code < 0x2000) return PRICE.alphabetic * (before < 128 ? 2 : 1);
  if (code >= 0x3000 && code < 0xd800) return PRICE.ideograph;
  return code === before ? PRICE.repeatedSymbol : PRICE.symbol;
}
