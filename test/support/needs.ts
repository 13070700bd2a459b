import fs from 'node:fs';
import path from 'node:path';
import { TestRunner } from 'vitest';

/** Programs that a developer's machine may lack. */
export const OPTIONAL = ['zsh', 'fish', 'dash', 'tmux', 'sqlite3', 'shellcheck', 'perl', 'jq'];

/** Skips the running test if a program is missing. CI installs them all, so there it fails instead. */
export function needs(program: string) {
  if ((process.env.PATH ?? '').split(path.delimiter).some((dir) => fs.existsSync(path.join(dir, program)))) return;
  if (process.env.CX_TEST_EVERYTHING) throw new Error(`${program} is not installed`);
  TestRunner.getCurrentTest()?.context.skip(`${program} is not installed`);
}
