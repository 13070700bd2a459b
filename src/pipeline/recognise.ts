import type { Format } from '../formats/format.js';

const NONE: Format[] = [];

/** Tells from one line which tool is printing. */
export class Recogniser {
  private any: RegExp | undefined;

  constructor(private readonly candidates: Format[]) {}

  formatsOf(text: string): Format[] {
    if (this.candidates.length === 0 || text === '') return NONE;
    // Nearly every line matches none, and one pattern finds that out much sooner than forty.
    this.any ??= new RegExp(`^(?:${this.candidates.map(({ signature }) => signature?.source).join('|')})`);
    return this.any.test(text) ? this.candidates.filter(({ signature }) => signature?.test(text)) : NONE;
  }
}
