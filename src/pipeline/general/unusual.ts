import { groupBy } from '../render/piece.js';
import type { StoredLine } from './line-store.js';
import { oddOnesOf } from './odd-ones.js';
import { templateOf, withoutNames } from './template.js';

const WORD = /\p{L}{2,}/gu;
const MIN_USUAL_LINES = 100;
/** A word or a kind of line is usual if it is on one line in so many. */
const ONE_IN = 50;
const MIN_USUAL_SHARE = 0.75;

/**
 * In a log that is mostly a few kinds of line, the lines of another kind or with an odd value. Templates cannot tell
 * these where each line has a name in it, as in `synced tenant acme`, so here every rare word counts as a name.
 */
export function unusualLines(lines: StoredLine[]): Set<StoredLine> {
  const usual = Math.max(MIN_USUAL_LINES, lines.length / ONE_IN);
  const counts = new Map<string, number>();
  for (const { text } of lines) {
    for (const word of withoutNames(text).match(WORD) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  const kindOf = ({ text }: StoredLine): number =>
    templateOf(withoutNames(text).replace(WORD, (word) => ((counts.get(word) ?? 0) < usual ? '0' : word)));
  const kinds = groupBy(lines, kindOf);
  const usualLines = kinds.reduce((total, kind) => total + (kind.length < usual ? 0 : kind.length), 0);
  if (usualLines < lines.length * MIN_USUAL_SHARE) return new Set();
  return new Set(kinds.flatMap((kind) => (kind.length < usual ? kind : [...oddOnesOf(kind)])));
}
