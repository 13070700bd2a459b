// For files and folders that may well be missing or closed to cx, where the reason does not matter.
import fs from 'node:fs';
import { attempt } from './errors.js';

/** Empty if the file cannot be read. */
export function textIn(file: string): string {
  return attempt(() => fs.readFileSync(file, 'utf8')) ?? '';
}

/** None if the folder cannot be read. */
export function fileNamesIn(dir: string): string[] {
  return attempt(() => fs.readdirSync(dir)) ?? [];
}
