import { hasPlace, leadingPlace } from '../../formats/shared/signals.js';
import { kindsOf } from './kinds.js';
import type { StoredLine } from './line-store.js';
import { shapeOf } from './template.js';

const [START_LINES, END_LINES, LATE_LINES] = [5, 25, 200];
const [CONTEXT_BEFORE, CONTEXT_AFTER] = [3, 10];
const URGENCY_SCORE = [0, 30, 55, 80];
const LEAD_UP_LINES = 20;
const PASSED_STEP_PENALTY = 45;
export const MARK_CHARS = 52;

export interface Log {
  timesSeen(template: number): number;
  failed: boolean;
  /** The raw lines where the first failures that a filter found begin. */
  failuresAt: number[];
  /** Is the line from a step that passed, in a CI job that failed elsewhere? */
  isAside(line: StoredLine): boolean;
}

/** Ranks the lines, and gives a function that chooses the best that fit in a budget, with a mark for each gap. */
export function lineSelector(lines: StoredLine[], log: Log): (budget: number) => Set<StoredLine> {
  const scores = scoresOf(lines, log);
  const order = lines.map((_, index) => index).sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0) || a - b);
  return (budget) => {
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
  };
}

function scoresOf(lines: StoredLine[], { timesSeen, failed, failuresAt, isAside }: Log): number[] {
  const scores = lines.map(() => 0);
  const raise = (index: number, score: number): void => {
    if (score > (scores[index] ?? Number.POSITIVE_INFINITY)) scores[index] = score;
  };
  const oddOnesStandOut = lines.filter((line) => timesSeen(line.template) <= 2).length < lines.length / 4;
  const lastOfStep = new Map(lines.map(({ step }, index) => [step, index]));
  const failedSteps = [...lastOfStep.keys()].filter((step) => step?.state === 'failed').length;
  const { usual, unusual } = kindsOf(lines.filter((line) => !isAside(line)));
  const [shapes, texts] = [new Map<number, number>(), new Map<string, number>()];
  const textRepeats = lines.map(({ text }) => meet(texts, text));
  for (const [index, line] of lines.entries()) {
    const end = line.step?.state === 'failed' ? (lastOfStep.get(line.step) ?? 0) : lines.length - 1;
    const fromEnd = end - index;
    const aside = isAside(line);
    if (!aside) {
      // What room is left goes to the end of a run that failed, and to the start of any other.
      if (failed) raise(index, 19 / (1 + fromEnd / LATE_LINES));
      if (line.kind === 'known') raise(index, 45);
      if (index < START_LINES || (line.step && line.step !== lines[index - START_LINES]?.step)) raise(index, 48);
      if (fromEnd < END_LINES) raise(index, 120 - 3 * fromEnd * Math.min(Math.max(failedSteps, 1), 3));
      if (oddOnesStandOut && timesSeen(line.template) <= 2) raise(index, 60);
      // What a test prints often comes just before the runner reports it.
      const leadsUp = failuresAt.some((at) => at > line.number && at - line.number <= LEAD_UP_LINES);
      if (leadsUp && !usual.has(line)) raise(index, 58);
      if (unusual.has(line)) raise(index, 55);
      if (failed && line.urgency === 0 && leadingPlace(line.text)) raise(index, 40 + 20 / (1 + fromEnd / LATE_LINES));
    }
    if (line.urgency === 0) continue;
    // The tenth of a kind counts for little, even if it names another file.
    const repeats = aside ? (textRepeats[index] ?? 0) : meet(shapes, usual.get(line) ?? shapeOf(line.text));
    // A job stops soon after what broke it, so later trouble counts for more.
    const lateness = (10 * index) / lines.length + (fromEnd < LATE_LINES ? 10 : 0);
    const score = (URGENCY_SCORE[line.urgency] ?? 0) + lateness + (hasPlace(line.text) ? 5 : 0);
    const penalty = (aside ? PASSED_STEP_PENALTY : 0) + (textRepeats[index] ? 60 : Math.min(45, 15 * repeats));
    raise(index, score - penalty);
    if (aside || line.urgency === 1 || repeats > 1) continue;
    for (let step = -CONTEXT_BEFORE; step <= CONTEXT_AFTER; step++) {
      const distance = step < 0 ? 18 - 6 * step : 15 + 3 * step;
      if (lines[index + step]?.step === line.step) raise(index + step, score - penalty - distance);
    }
  }
  return scores;
}

/** Gives how often `key` was met before. */
function meet<K>(counts: Map<K, number>, key: K): number {
  const before = counts.get(key) ?? 0;
  counts.set(key, before + 1);
  return before;
}
