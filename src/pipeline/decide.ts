import type { Stream } from '../formats/format.js';
import { isMark, type Marks } from './marks.js';
import type { Rendered } from './render/render.js';
import type { Tally } from './tally.js';
import { estimateTokens } from './tokens.js';

/** A smaller saving is not worth a reader's doubt about what is missing, and is within the estimate's error. */
const MIN_SAVED_SHARE = 0.1;
const MIN_SAVED_TOKENS = 8;

export type RawReason = 'exact' | 'too short' | 'not smaller' | 'no reason shown' | 'filter failed';

/** The text that takes the place of each stream. A stream that is not named goes out as it came. */
export interface Decision {
  short: Partial<Record<Stream, string>>;
  /** Why nothing is shortened. */
  reason?: RawReason;
}

export interface Evidence {
  rendered: Rendered;
  /** The streams that may be shortened. */
  tallies: [Stream, Tally][];
  /** The streams of which a filter took or changed a line. */
  touched: Set<Stream>;
  failed: boolean;
  minLines: number;
  budget: number;
  /** A peek has already left something out. */
  committed: boolean;
  /** Fewer lines do not mean that any are hidden. */
  regrouped: boolean;
  marks: Marks;
}

export function decide(evidence: Evidence): Decision {
  const { rendered, tallies, failed, committed } = evidence;
  const sum = (value: (tally: Tally) => number): number =>
    tallies.reduce((total, [, tally]) => total + value(tally), 0);
  // A few lines can still be a flood, if they are redrawn or never end.
  const isFlood = sum((tally) => tally.bytes) > Math.min(evidence.budget, 1000 * evidence.minLines);
  if (!committed && !isFlood && sum((tally) => tally.lines) < evidence.minLines) return raw('too short');
  if (failed && !rendered.showsReason) return raw('no reason shown');

  const short = withFooter(evidence);
  const text = Object.values(short).join('');
  const isCut = evidence.touched.size > 0;
  // Removing colour alone may be worth it; a cut has to pay for its footer without that help.
  const sizes = tallies.map(([, tally]) => tally.measure(isCut ? 'plain' : 'with colour'));
  const before = sizes.reduce((total, size) => total + size.tokens, 0);
  const saved = before - estimateTokens(text);
  const overBudget = sum((tally) => tally.bytes) > evidence.budget;
  const isSmaller =
    Buffer.byteLength(text) < sum((tally) => tally.bytes) &&
    (overBudget || saved >= Math.max(MIN_SAVED_TOKENS, before * MIN_SAVED_SHARE));
  return isSmaller || committed ? { short } : raw('not smaller');
}

export function raw(reason: RawReason): Decision {
  return { short: {}, reason };
}

function withFooter({ rendered, tallies, touched, committed, regrouped, marks }: Evidence): Decision['short'] {
  const shown = (stream: Stream): number => rendered.lines[stream].filter((line) => !isMark(line)).length;
  const hidden = tallies.reduce((total, [stream, { lines }]) => total + lines - shown(stream), 0);
  const cut = tallies.map(([stream]) => stream).filter((stream) => committed || touched.has(stream));
  const footerStream = cut.findLast((stream) => rendered.lines[stream].length > 0) ?? cut[0];
  const footer = marks(hidden > 1 && !committed && !regrouped ? `${hidden} lines hidden` : 'shortened');
  return Object.fromEntries(
    tallies.map(([stream]) => {
      const lines = stream === footerStream ? [...rendered.lines[stream], footer] : rendered.lines[stream];
      return [stream, lines.map((line) => `${line}\n`).join('')];
    }),
  );
}
