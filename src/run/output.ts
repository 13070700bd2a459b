import fs from 'node:fs';
import { NEWLINE } from '../bytes.js';
import { codeOf } from '../errors.js';
import type { Stream } from '../formats/format.js';
import { Tally } from '../pipeline/tally.js';

const DESCRIPTORS: Record<Stream, number> = { stdout: 1, stderr: 2 };

/** Writes all of `data` before it returns, however slow the reader. Returns false if the reader has gone. */
export function writeAll(descriptor: number, data: Buffer | string): boolean {
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length; ) {
    try {
      done += fs.writeSync(descriptor, bytes, done);
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') return false;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  return true;
}

/** cx's own stdout and stderr, and a count of what went out on them. */
export class Output {
  readonly shown = new Tally();
  /** The streams whose reader has gone. */
  readonly closed = new Set<Stream>();
  lastWrite = Date.now();
  /** Called before each write, to clear the status line. */
  beforeWrite: (() => void) | undefined;
  private readonly midLine = new Set<Stream>();

  write(stream: Stream, bytes: Buffer): void {
    if (bytes.length === 0 || this.closed.has(stream)) return;
    this.beforeWrite?.();
    if (!writeAll(DESCRIPTORS[stream], bytes)) this.closed.add(stream);
    this.shown.add(bytes);
    this.lastWrite = Date.now();
    if (bytes.at(-1) === NEWLINE) this.midLine.delete(stream);
    else this.midLine.add(stream);
  }

  /** Writes text of cx's own making, from the start of a line. */
  writeLines(stream: Stream, text: string): void {
    if (text !== '') this.write(stream, Buffer.from(this.midLine.has(stream) ? `\n${text}` : text));
  }

  get isMidLine(): boolean {
    return this.midLine.size > 0;
  }
}
