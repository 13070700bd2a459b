import { spawn } from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import type { Stream } from '../formats/format.js';
import type { Capture } from './capture.js';
import { type Pipe, systemTool } from './pipes.js';

const READ_BYTES = 64 * 1024;
/** How long a pipe may stay open after the child has ended before a daemon is taken to hold it. */
const LINGER_MS = 100;
/** More than any pipe holds. */
const DRAIN_BYTES = 1024 * 1024;

/** Reads one of the child's pipes into the capture. */
export class Tee {
  private readonly buffer = Buffer.allocUnsafe(READ_BYTES);
  private readonly socket: net.Socket;
  private readonly closed: Promise<void>;
  private drained = false;

  constructor(
    private readonly pipe: Pipe,
    private readonly stream: Stream,
    private readonly capture: Capture,
  ) {
    const onread = { buffer: this.buffer, callback: (count: number): boolean => this.take(count) };
    const options: net.SocketConstructorOpts & net.ConnectOpts = {
      fd: pipe.read,
      readable: true,
      writable: false,
      onread,
    };
    this.socket = new net.Socket(options);
    this.closed = new Promise((resolve) => {
      this.socket.on('end', () => {
        this.drained = true;
        resolve();
      });
      this.socket.on('error', () => resolve()).on('close', () => resolve());
    });
    this.socket.resume();
  }

  /** Reads what is left once the child has ended. */
  async finish(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const lingering = new Promise<boolean>((resolve) => {
      timer = setTimeout(resolve, LINGER_MS, true);
    });
    if ((await Promise.race([this.closed, lingering])) && !this.drainNow()) this.handOver();
    clearTimeout(timer);
    this.socket.destroy();
    this.pipe.retire(this.drained);
  }

  private take(count: number): boolean {
    this.capture.write(this.stream, this.buffer.subarray(0, count));
    // With the reader gone, closing the pipe gives the child the SIGPIPE that it would have had without cx.
    if (this.capture.output.closed.has(this.stream)) this.socket.destroy();
    return true;
  }

  /** On a busy machine the time may be up with the child's last words still in the pipe. Returns whether it ended. */
  private drainNow(): boolean {
    try {
      for (let total = 0; total < DRAIN_BYTES && !this.socket.destroyed; ) {
        const count = fs.readSync(this.pipe.read, this.buffer);
        if (count === 0) return true;
        this.take(count);
        total += count;
      }
    } catch {
      // Nothing more for now.
    }
    return this.socket.destroyed;
  }

  /** A daemon would die on its next write if nobody read the pipe. */
  private handOver(): void {
    const { logged, log } = this.capture;
    const cat = spawn(systemTool('cat'), {
      stdio: [this.pipe.read, logged ? log.descriptor : 'ignore', 'ignore'],
      detached: true,
      cwd: '/',
    });
    cat.on('error', () => undefined).unref();
  }
}
