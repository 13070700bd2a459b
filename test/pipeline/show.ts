import { loadRecordings, merged, shortForm } from '../../scripts/corpus/recordings.js';

export const RECORDINGS = new Map(loadRecordings().map((recording) => [recording.name, recording]));

/** The lines of a recording, with both streams as one. */
export function linesOf(name: string): string[] {
  return merged(RECORDINGS.get(name)).stdout.toString().trimEnd().split('\n');
}

/** What the reader sees of `command` printing `lines`. */
export function show(command: string, lines: string[], exit = 0, maxChars?: number): string {
  const stdout = Buffer.from(lines.map((line) => `${line}\n`).join(''));
  const run = { name: command, dir: '', argv: command.split(' '), exit, facts: [], verbatim: false };
  const { text, error } = shortForm({ ...run, stdout, stderr: Buffer.alloc(0) }, { maxChars });
  if (error) throw error;
  return text;
}

export function times(count: number, line: (index: number) => string): string[] {
  return Array.from({ length: count }, (_, index) => line(index));
}

/** A word without digits that is different for each number. */
export function wordFor(number: number): string {
  return [...number.toString(10)].map((digit) => 'bghjmquvyz'[Number(digit)]).join('');
}
