import type { Step } from '../../formats/ci/github-actions.js';
import type { Outcome } from '../../formats/format.js';
import { type Urgency, urgencyOf } from '../../formats/shared/signals.js';
import { scan } from './template.js';

/** Up to here every line is stored. Beyond, only those that could be chosen for showing. */
const WHOLE_LINES = 30_000;
const WHOLE_CHARS = 3_000_000;
const TAIL_LINES = 256;
const MAX_NOTABLE = 1500;
const MAX_TEMPLATES = 40_000;
const NOTABLE_REPEATS = 20;
const [CONTEXT_BEFORE, CONTEXT_AFTER] = [2, 6];
const END_OF_FAILED_STEP = 60;

/** A line that is shown as it is, if at all. */
export interface LooseLine {
  text: string;
  /** Its place in the raw log. */
  number: number;
  scope: string | undefined;
  step: Step | undefined;
  when: Outcome | undefined;
  /** A filter chose to keep a `known` line, so it is never folded. A CI step's `script` reports nothing. */
  kind: 'known' | 'unknown' | 'script';
}

export interface StoredLine extends LooseLine {
  /** Lines just before it that were not stored. */
  skipped: number;
  afterBlank: boolean;
  template: number;
  urgency: Urgency;
  /** Worth storing when not all can be: 2 for trouble and its context, 1 for a new template. */
  notable: 0 | 1 | 2;
  /** A peek has shown it already. */
  shown: boolean;
}

/** The loose lines of one stream, in bounded memory. */
export class LineStore {
  /** The start of the next line, if a peek has shown it already. */
  shownStart = '';
  private readonly whole: StoredLine[] = [];
  private readonly notable: [StoredLine[], StoredLine[]] = [[], []];
  private readonly tail: StoredLine[] = [];
  private readonly templates = new Map<number, number>();
  private chars = 0;
  private beyond = 0;
  private context = 0;
  private last = { number: 0, blank: false };

  add({ text: whole, number, scope, step, when, kind }: LooseLine): void {
    const { last, shownStart } = this;
    const text = shownStart && whole.startsWith(shownStart) ? whole.slice(shownStart.length) : whole;
    this.shownStart = '';
    const follows = last.number === number - 1;
    if (text.length === 0 || (text.charCodeAt(0) <= 32 && text.trim() === '')) {
      // A blank line means something only between two lines that both stay.
      if (follows) this.last = { number, blank: true };
      return;
    }
    const scanned = scan(text);
    const template = scanned >> 1;
    const line: StoredLine = {
      text,
      number,
      scope,
      step,
      when,
      kind,
      skipped: 0,
      afterBlank: follows && last.blank && this.whole.length > 0,
      template,
      urgency: scanned & 1 && kind !== 'script' ? urgencyOf(text) : 0,
      notable: 0,
      shown: false,
    };
    last.number = number;
    last.blank = false;
    const seen = this.countTemplate(template);
    if (this.whole.length < WHOLE_LINES && this.chars < WHOLE_CHARS) {
      this.chars += text.length;
      this.whole.push(line);
    } else this.addBeyond(line, seen);
  }

  /** How often lines of this template came. */
  timesSeen(template: number): number {
    return this.templates.get(template) ?? 1;
  }

  /** The stored lines in order. */
  all(): StoredLine[] {
    const sparse = [...this.notable[0], ...this.notable[1], ...this.tail].sort((a, b) => a.skipped - b.skipped);
    let next = 0;
    return this.whole.concat(
      sparse.map((line) => {
        const skipped = line.skipped - next;
        next = line.skipped + 1;
        return { ...line, skipped };
      }),
    );
  }

  /** The latest lines, oldest first. */
  latest(): StoredLine[] {
    if (this.beyond === 0) return this.whole.slice(-TAIL_LINES);
    return this.tail.toSorted((a, b) => a.skipped - b.skipped);
  }

  /** Gives 0 once there are too many templates to tell. */
  private countTemplate(template: number): number {
    const before = this.templates.get(template) ?? 0;
    if (before === 0 && this.templates.size >= MAX_TEMPLATES) return 0;
    this.templates.set(template, before + 1);
    return before + 1;
  }

  /** Until `all` is called, `skipped` holds the line's position among these. */
  private addBeyond(line: StoredLine, seen: number): void {
    const position = this.beyond++;
    line.skipped = position;
    if (line.urgency >= 2 && seen <= NOTABLE_REPEATS && (line.urgency === 3 || seen > 0)) {
      this.context = CONTEXT_AFTER + 1;
      this.noteBefore(position, CONTEXT_BEFORE);
    }
    const step = line.step && this.tail[(position + TAIL_LINES - 1) % TAIL_LINES]?.step;
    if (step !== line.step && step?.state === 'failed') this.noteBefore(position, END_OF_FAILED_STEP);
    line.notable = this.context-- > 0 ? 2 : seen === 1 || line.urgency >= 2 ? 1 : 0;
    const leaving = this.tail[position % TAIL_LINES];
    this.tail[position % TAIL_LINES] = line;
    if (!leaving?.notable) return;
    const kept = this.notable[leaving.notable === 2 ? 1 : 0];
    kept.push(leaving);
    // The first trouble is often the cause and the last the result, so the middle goes.
    if (kept.length > MAX_NOTABLE) kept.splice(MAX_NOTABLE / 3, MAX_NOTABLE / 3);
  }

  private noteBefore(position: number, count: number): void {
    for (let back = 1; back <= Math.min(count, position); back++) {
      const before = this.tail[(position - back) % TAIL_LINES];
      if (before) before.notable = 2;
    }
  }
}
