import fs from 'node:fs';
import path from 'node:path';
import type { Row } from './measure.js';

const OLDEST_NODE = 22;

/** The words that run a command through tokenjuice, or the row that says why it is left out. */
export function tokenjuice(): string[] | Row {
  const candidates = (process.env.PATH ?? '').split(path.delimiter).map((dir) => path.join(dir, 'tokenjuice'));
  const program = candidates.find((file) => fs.existsSync(file));
  if (!program) return { what: 'tokenjuice', result: 'skipped: not on the PATH' };
  if (Number.parseInt(process.versions.node, 10) >= OLDEST_NODE) return [program, 'wrap', '--'];
  return { what: 'tokenjuice', result: `skipped: it stalls before Node ${OLDEST_NODE}` };
}
