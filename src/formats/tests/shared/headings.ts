import type { Sink } from '../../format.js';
import { HeldLines } from '../../shared/held-lines.js';
import { indentOf } from './indent.js';

const STEP = 2;

/**
 * The title of a suite looks like any indented line that a test prints. It is known by what follows: a test or another
 * title, one step further in. So each candidate is held until the next line.
 */
export class Headings {
  private readonly held: HeldLines;
  private indent = 0;

  constructor(out: Sink) {
    this.held = new HeldLines(out);
  }

  /** Returns whether the line may be a title. */
  hold(text: string): boolean {
    const indent = indentOf(text);
    if (!this.leadsTo(text)) this.release();
    if (indent === 0 || indent % STEP !== 0 || indent === text.length) return false;
    this.indent = indent;
    return this.held.hold(text);
  }

  /** `text` is a test's line. Returns the titles above it. */
  confirm(text: string): string[] {
    if (!this.leadsTo(text)) this.release();
    return this.held.take();
  }

  release(): void {
    this.held.release();
  }

  private leadsTo(text: string): boolean {
    return indentOf(text) === (this.held.length > 0 ? this.indent : 0) + STEP;
  }
}
