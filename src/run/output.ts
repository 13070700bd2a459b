import fs from 'node:fs';
import { NEWLINE } from '../bytes.js';
import { attempt, codeOf, InputError, messageOf } from '../errors.js';
import type { Stream } from '../formats/format.js';
import { Tally } from '../pipeline/tally.js';

const DESCRIPTORS: Record<Stream, number> = { stdout: 1, stderr: 2 };

const READER_GONE = ['EPIPE', 'ECONNRESET'];

/** Returns false if not all of `data` could be written. */
export function writeAll(descriptor: number, data: Buffer | string): boolean {
  return attempt(() => writeOrThrow(descriptor, data)) ?? false;
}

/**
 * Writes all of `data` before it returns, however slow the reader. A reader that has gone, as after `| head`, gives
 * false and is no error. A full disk is.
 */
export function writeOrThrow(descriptor: number, data: Buffer | string): boolean {
  const bytes = typeof data === 'string' ? Buffer.from(data) : data;
  for (let done = 0; done < bytes.length; ) {
    try {
      done += fs.writeSync(descriptor, bytes, done);
    } catch (error) {
      if (READER_GONE.includes(codeOf(error) ?? '')) return false;
      if (codeOf(error) !== 'EAGAIN') throw new InputError(`cannot write the output: ${messageOf(error)}`);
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
  /** Why a stream could not be written, other than that. */
  error: unknown;
  lastWrite = Date.now();
  /** Called before each write, to clear the status line. */
  beforeWrite: (() => void) | undefined;
  private readonly midLine = new Set<Stream>();

  write(stream: Stream, bytes: Buffer): void {
    if (bytes.length === 0 || this.closed.has(stream)) return;
    this.beforeWrite?.();
    try {
      if (!writeOrThrow(DESCRIPTORS[stream], bytes)) this.closed.add(stream);
    } catch (error) {
      this.closed.add(stream);
      this.error = error;
    }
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
