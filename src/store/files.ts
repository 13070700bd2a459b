import fs from 'node:fs';
import path from 'node:path';
import { fallbackStateDir, stateDir } from '../config/paths.js';

export const PRIVATE_FILE = 0o600;
const PRIVATE_DIR = 0o700;

export function makePrivateDir(dir: string): void {
  fs.mkdirSync(dir, { recursive: true, mode: PRIVATE_DIR });
}

/** Replaces a file in one step, so that a reader or a crash never meets half of it. */
export function writeAtomically(file: string, content: string | Buffer, mode: number = PRIVATE_FILE): void {
  const draft = path.join(path.dirname(file), `.${path.basename(file)}.${process.pid}.tmp`);
  try {
    fs.writeFileSync(draft, content, { mode });
    fs.chmodSync(draft, mode);
    fs.renameSync(draft, file);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** Runs `write` on the state folder, then on its fallback if that failed. Gives nothing if both did. */
export function inWritableState<T>(write: (dir: string) => T): T | undefined {
  try {
    makePrivateDir(stateDir());
    return write(stateDir());
  } catch {
    try {
      makePrivateDir(fallbackStateDir());
      return isOwnDir(fallbackStateDir()) ? write(fallbackStateDir()) : undefined;
    } catch {
      return undefined;
    }
  }
}

/** Every folder that may hold this user's state, the usual one first. */
export function readableStateDirs(): string[] {
  // A sandbox may have its own TMPDIR: Claude Code's is `claude-<uid>` under the usual one.
  const temporary = path.dirname(fallbackStateDir());
  const fallbacks = [fallbackStateDir(), fallbackStateDir(path.join(temporary, `claude-${process.getuid?.()}`))];
  return [...new Set([stateDir(), ...fallbacks.filter(isOwnDir)])];
}

/** In a shared temporary folder, another user could have made the folder first in order to read or plant files. */
export function isOwnDir(dir: string): boolean {
  try {
    const stats = fs.lstatSync(dir);
    return stats.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0;
  } catch {
    return false;
  }
}
