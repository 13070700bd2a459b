import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../../errors.js';
import type { Format } from '../../formats/format.js';
import { makePrivateDir, writeAtomically } from '../../store/files.js';
import { supportFile } from '../paths.js';
import { coveredPrograms } from './programs.js';
import { agentShellScript, programsIn, runnerScript } from './scripts.js';

/** A generated file that the agents' settings point to. */
export interface SupportFile {
  file: string;
  text: string;
  mode: number;
}

/** The runner and the shell's functions. Projects share them, so a program that one has a filter for stays covered. */
export function sharedSupport(filters: Format[]): SupportFile[] {
  const shell = supportFile('shell.sh');
  const programs = [...coveredPrograms(filters), ...programsIn(textOf(shell))];
  return [
    { file: supportFile('bin', 'cx'), text: runnerScript(), mode: 0o700 },
    { file: shell, text: agentShellScript(programs), mode: 0o600 },
  ];
}

export function isCurrent({ file, text }: SupportFile): boolean {
  return textOf(file) === text;
}

/** Hooks call this too, so that a new filter, release or Node needs no second `cx init`. */
export function writeSupport(files: SupportFile[]): void {
  for (const { file, text, mode } of files.filter((entry) => !isCurrent(entry))) {
    makePrivateDir(path.dirname(file));
    writeAtomically(file, text, mode);
  }
}

function textOf(file: string): string {
  return attempt(() => fs.readFileSync(file, 'utf8')) ?? '';
}
