import { countTokens as count } from 'gpt-tokenizer/encoding/o200k_base';
import { stripEscapes } from '../../src/pipeline/clean.js';

/** `o200k_base` tokens. Colour codes are left out, so that removing them earns nothing. */
export function countTokens(text: string): number {
  return count(stripEscapes(text), { disallowedSpecial: new Set() });
}
