import { hasPlace } from '../../formats/shared/signals.js';
import type { StoredLine } from './line-store.js';

const [START_LINES, END_LINES] = [5, 25];
const [CONTEXT_BEFORE, CONTEXT_AFTER] = [3, 10];
const URGENCY_SCORE = [0, 30, 55, 80];
const MARK_CHARS = 52;

/** Chooses the lines that matter most and fit in `budget` characters, with a mark for each gap between them. */
export function selectLines(
  lines: StoredLine[],
  budget: number,
  timesSeen: (template: number) => number,
): Set<StoredLine> {
  const scores = scoresOf(lines, timesSeen);
  const order = lines.map((_, index) => index).sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0) || a - b);
  const chosen = new Set<number>();
  const scopes = new Set<string>();
  let room = budget - MARK_CHARS;
  for (const index of order) {
    const { text = '', scope = '' } = lines[index] ?? {};
    const newGaps = 1 - Number(chosen.has(index - 1)) - Number(chosen.has(index + 1));
    const cost = text.length + 2 + newGaps * MARK_CHARS + (scopes.has(scope) ? 0 : scope.length + 3);
    if (cost > room) {
      // Only a line that says something is worth a gap of its own at the end.
      if ((scores[index] ?? 0) < 20) break;
      continue;
    }
    room -= cost;
    chosen.add(index);
    scopes.add(scope);
  }
  return new Set(lines.filter((_, index) => chosen.has(index)));
}

function scoresOf(lines: StoredLine[], timesSeen: (template: number) => number): number[] {
  const scores = lines.map(() => 0);
  const raise = (index: number, score: number): void => {
    if (score > (scores[index] ?? Number.POSITIVE_INFINITY)) scores[index] = score;
  };
  const oddOnesStandOut = lines.filter((line) => timesSeen(line.template) <= 2).length < lines.length / 4;
  const met = new Map<number, number>();
  for (const [index, line] of lines.entries()) {
    const fromEnd = lines.length - 1 - index;
    if (line.known) raise(index, 45);
    if (index < START_LINES) raise(index, 50 - index);
    if (fromEnd < END_LINES) raise(index, 120 - 3 * fromEnd);
    if (oddOnesStandOut && timesSeen(line.template) <= 2) raise(index, 60);
    if (line.urgency === 0) continue;
    const repeats = met.get(line.template) ?? 0;
    met.set(line.template, repeats + 1);
    // A job stops soon after what broke it, so later trouble counts for more. The tenth of a kind counts for little.
    const lateness = (15 * index) / lines.length + (fromEnd < 200 ? 10 : 0);
    const score = (URGENCY_SCORE[line.urgency] ?? 0) + lateness + (hasPlace(line.text) ? 5 : 0);
    raise(index, score - Math.min(45, 15 * repeats));
    if (line.urgency === 1 || repeats > 1) continue;
    for (let step = 1; step <= CONTEXT_BEFORE; step++) raise(index - step, score - 18 - 6 * step);
    for (let step = 1; step <= CONTEXT_AFTER; step++) raise(index + step, score - 15 - 3 * step);
  }
  return scores;
}
