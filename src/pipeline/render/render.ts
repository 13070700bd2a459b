import type { Stream } from '../../formats/format.js';
import type { Collector } from '../collect.js';
import { GeneralFilter } from '../general/general.js';
import type { Marks } from '../marks.js';
import { estimateTokens } from '../tokens.js';
import { fitItems, fullSize } from './budget.js';
import { withoutSpentMentions } from './failures.js';
import { type Piece, sizeOf, withHeadings } from './piece.js';
import { exitLine, fitVerdicts, verdictPieces } from './verdicts.js';

/** Room for the footer, and for headings that come twice where items and loose lines take turns. */
const RESERVED_CHARS = 120;
/** What loose lines may take when they and the items cannot both have all that they need. */
const LOOSE_SHARE = 0.35;
/** A log that must be cut anyway gains little from its last few thousand characters. */
const CUT_LOG_SHARE = 0.75;
/** Nor should it cost more because it is dense with hashes and paths. This is the rate of ordinary tool output. */
const CHARS_PER_TOKEN = 3.75;
/** What the verdicts of runs that did not fail may take, when not everything fits. */
const VERDICT_SHARE = 0.06;

export interface Rendered {
  lines: Record<Stream, string[]>;
  /** Whether the general filter left a line out. */
  cut: boolean;
  /** Whether anything is shown that could explain a failure. */
  showsReason: boolean;
}

/**
 * Turns what was collected on `streams` into text of at most `budget` characters. The verdicts always fit.
 * `mayMislead` says that a user's rules chose the lines, and may have left only those that read like success.
 */
export function render(
  collector: Collector,
  streams: Stream[],
  exitCode: number | undefined,
  budget: number,
  marks: Marks,
  mayMislead = false,
): Rendered {
  const items = withoutSpentMentions(collector.items.filter(({ stream }) => streams.includes(stream)));
  const verdicts = collector.verdicts.filter(({ stream }) => streams.includes(stream));
  const outcome = exitCode === 0 ? 'success' : 'failure';
  const loose = streams
    .map((name) => new GeneralFilter(collector.lines[name], name, outcome, marks, items))
    .sort((a, b) => a.size - b.size);
  const itemsNeed = fullSize(items, budget);

  let closing = verdictPieces(verdicts, items, exitCode);
  const need = loose.reduce((total, filter) => total + filter.size, itemsNeed + sizeOf(closing));
  if (need > budget - RESERVED_CHARS) closing = fitVerdicts(closing, budget * VERDICT_SHARE, marks);
  const exit = exitLine(verdicts, exitCode, mayMislead && !loose.some((filter) => filter.showsTrouble));
  const stream = verdicts.at(-1)?.stream ?? streams[0] ?? 'stdout';
  if (exit) closing.push({ stream, at: Number.MAX_SAFE_INTEGER, scope: undefined, lines: [exit] });

  const layOut = (room: number): Record<Stream, string[]> => {
    const pieces = fitLoose(loose, Math.max(room - itemsNeed, room * LOOSE_SHARE), room * CUT_LOG_SHARE);
    const all = [...fitItems(items, collector.overflow, room - sizeOf(pieces), marks), ...pieces, ...closing];
    const linesOf = (name: Stream): string[] => withHeadings(all.filter((piece) => piece.stream === name));
    return { stdout: linesOf('stdout'), stderr: linesOf('stderr') };
  };

  let room = budget - sizeOf(closing) - RESERVED_CHARS;
  let lines = layOut(room);
  const isCutLog = loose.some((filter) => filter.isLongLog);
  for (let over = excess(lines, budget, isCutLog); over > 0 && room > 0; over = excess(lines, budget, isCutLog)) {
    room -= Math.max(over, budget / 20);
    lines = layOut(room);
  }
  return {
    lines,
    cut: loose.some((filter) => filter.cut),
    showsReason: items.length > 0 || loose.some((filter) => !filter.isEmpty),
  };
}

/** `filters` go from the smallest up, so that what one does not need passes to the next. */
function fitLoose(filters: GeneralFilter[], budget: number, budgetIfCut: number): Piece[] {
  const need = filters.reduce((total, filter) => total + filter.size, 0);
  let room = need <= budget ? budget : Math.min(budget, budgetIfCut);
  return filters.flatMap((filter, index) => {
    const pieces = filter.fit(need <= budget ? room : room / (filters.length - index));
    room -= sizeOf(pieces);
    return pieces;
  });
}

function excess({ stdout, stderr }: Record<Stream, string[]>, budget: number, isCutLog: boolean): number {
  const text = [...stdout, ...stderr, ''].join('\n');
  return Math.max(text.length, isCutLog ? estimateTokens(text) * CHARS_PER_TOKEN : 0) + RESERVED_CHARS / 2 - budget;
}
