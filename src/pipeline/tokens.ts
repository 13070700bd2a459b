/** A fast estimate of the `o200k_base` tokens in `text`. */
export function estimateTokens(text: string): number {
  return Math.ceil(text.length / 3.5);
}
