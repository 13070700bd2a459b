//     thread 'frame::tests::short_header' (21182) panicked at src/frame.rs:12:43:
//     index out of bounds: the len is 2 but the index is 4
//     stack backtrace:
//        3: tidelog::frame::header
//                  at ./src/frame.rs:12:43
import type { Failure } from '../../items.js';
import { isLibraryFrame } from '../../shared/frames.js';
import { Draft } from './draft.js';

const PANIC = /^thread '(.*?)' (?:\(\d+\) )?panicked at (?:(\S+:\d+):\d+:$)?/;
const BACKTRACE = /^ *[Ss]tack backtrace:$/;
const SYMBOL = /^ {0,4}\d+: +(?:0x[\da-f]+ - )?(\S.*)$/;
const SYMBOL_PLACE = /^ {8,}at (?:\.\/)?(.+)$/;
const RUNTIME_SYMBOL =
  /^<?(?:std|core|alloc|test|tokio|__rustc)::|^(?:_|rust_|<unknown>|<fn\(|start_thread|clone3?$|main$)/;
export const BACKTRACE_HINT = /^note: (?:[Rr]un with `RUST_BACKTRACE=1`|Some details are omitted)/;

/** What a Rust test printed, its panic, and the project's part of the backtrace. */
export class RustDraft extends Draft {
  private panicked = false;
  private inBacktrace = false;
  private symbol: string | undefined;

  add(text: string): void {
    if (text.trim() === '' || BACKTRACE_HINT.test(text) || this.takeFrame(text)) return;
    const panic = PANIC.exec(text);
    const isFirst = panic?.[2] !== undefined && !this.panicked;
    if (isFirst) this.place = panic[2];
    this.panicked ||= panic !== null;
    if (isFirst && (panic[1] === 'main' || this.name.endsWith(panic[1] ?? ''))) return;
    if (this.panicked) this.say(text);
    else this.output.push(text);
  }

  override failures(): Failure[] {
    this.endSymbol();
    // A test that returns an error, or should have panicked, has only that to say.
    return super.failures().map((found) => (this.panicked ? found : { ...found, message: found.output, output: [] }));
  }

  private takeFrame(text: string): boolean {
    const place = this.symbol === undefined ? undefined : SYMBOL_PLACE.exec(text)?.[1];
    if (place) {
      if (!isLibraryFrame(text)) this.detail.push(`at ${this.symbol} (${place})`);
      this.symbol = undefined;
      return true;
    }
    this.endSymbol();
    this.symbol = this.inBacktrace ? SYMBOL.exec(text)?.[1] : undefined;
    this.inBacktrace = this.symbol !== undefined || BACKTRACE.test(text);
    return this.inBacktrace;
  }

  private endSymbol(): void {
    if (this.symbol !== undefined && !RUNTIME_SYMBOL.test(this.symbol)) this.detail.push(`at ${this.symbol}`);
    this.symbol = undefined;
  }
}
