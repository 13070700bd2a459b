import fs from 'node:fs';
import path from 'node:path';
import type { Fault } from './scenario.js';

export function plant(fault: Fault, dir: string): void {
  for (const file of [fault.in].flat()) {
    const text = fs.readFileSync(path.join(dir, file), 'utf8');
    if (!text.includes(fault.right)) throw new Error(`${file} does not hold ${JSON.stringify(fault.right)}`);
    if (text.includes(fault.wrong)) throw new Error(`${file} already holds ${JSON.stringify(fault.wrong)}`);
    fs.writeFileSync(path.join(dir, file), text.split(fault.right).join(fault.wrong));
  }
}

/** Where the fault still is in `text`: the offset of each occurrence, and the first line that it changed. */
export function occurrences({ right, wrong }: Fault, text: string): { offset: number; line: number }[] {
  let same = 0;
  while (same < wrong.length && wrong[same] === right[same]) same++;
  const found = [];
  for (let offset = text.indexOf(wrong); offset >= 0; offset = text.indexOf(wrong, offset + wrong.length)) {
    found.push({ offset, line: text.slice(0, offset + same).split('\n').length });
  }
  return found;
}
