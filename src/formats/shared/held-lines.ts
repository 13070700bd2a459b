import type { Sink } from '../format.js';

/** Lines whose meaning depends on what comes next, such as a path that may be a heading. */
export class HeldLines {
  private lines: { text: string; number: number }[] = [];

  constructor(private readonly out: Pick<Sink, 'lineNumber' | 'pass'>) {}

  get length(): number {
    return this.lines.length;
  }

  /** Returns `true`, as the line is taken for now. */
  hold(text: string): true {
    this.lines.push({ text, number: this.out.lineNumber });
    return true;
  }

  /** The lines were what the parser hoped. */
  take(): string[] {
    return this.lines.splice(0).map(({ text }) => text);
  }

  /** They were not, so they stay like any unknown line. */
  release(): void {
    if (this.lines.length === 0) return;
    for (const { text, number } of this.lines.splice(0)) this.out.pass(text, undefined, number);
  }
}
