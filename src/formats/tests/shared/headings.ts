import type { Sink } from '../../format.js';
import { indentOf } from './indent.js';

const STEP = 2;

/**
 * The title of a suite looks like any indented line that a test prints. It is known by what follows: a test or another
 * title, one step further in. So each candidate is held until the next line.
 */
export class Headings {
  private held: string[] = [];

  constructor(private readonly out: Sink) {}

  /** Returns whether the line may be a title. */
  hold(text: string): boolean {
    const indent = indentOf(text);
    if (!this.leadsTo(text)) this.release();
    if (indent === 0 || indent % STEP !== 0 || indent === text.length) return false;
    this.held.push(text);
    return true;
  }

  /** `text` is a test's line. Returns the titles above it. */
  confirm(text: string): string[] {
    if (!this.leadsTo(text)) this.release();
    return this.held.splice(0);
  }

  release(): void {
    if (this.held.length === 0) return;
    for (const text of this.held) this.out.pass(text);
    this.held = [];
  }

  private leadsTo(text: string): boolean {
    return indentOf(text) === indentOf(this.held.at(-1) ?? '') + STEP;
  }
}
