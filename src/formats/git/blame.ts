// 1d0e6906 (Dev 2026-08-30 00:38:35 +0100 1) export function vat(net) {      1d0e6906 Dev 2026-08-30
// 1d0e6906 (Dev 2026-08-30 00:38:35 +0100 2)   return net * 0.19;        →   1) export function vat(net) {
//                                                                            2)   return net * 0.19;
import type { Format } from '../format.js';
import { hasFlag } from '../shared/args.js';

const LINE =
  /^(\^?[0-9a-f]{6,64} [^(]{0,300})\((.{1,200}?) (\d{4}-\d\d-\d\d) \d\d:\d\d:\d\d [+-]\d{4} {1,8}(\d+\).*)$/s;
const LINES_PER_SECTION = 40;

export const gitBlame: Format = {
  name: 'git-blame',
  kind: 'data',
  programs: ['git'],
  accepts: ({ args }) => args[0] === 'blame',
  treatment: (command) => (hasFlag(command, '-p', '--line-porcelain', '--incremental') ? 'exact' : undefined),
  open(out) {
    let run = { heading: '', lines: [] as string[], from: 0 };
    const close = (): void => {
      const { heading, lines, from } = run;
      if (lines.length > 0) out.emit({ kind: 'section', forms: [[heading, ...lines]], count: lines.length }, from);
    };
    return {
      line(text) {
        const [, commit, author = '', day, source] = LINE.exec(text) ?? [];
        if (!commit || !source) return false;
        const heading = `${commit.trim()} ${author.trim()} ${day}`;
        if (heading !== run.heading || run.lines.length >= LINES_PER_SECTION) {
          close();
          run = { heading, lines: [], from: out.lineNumber };
        }
        run.lines.push(source);
        return true;
      },
      end: close,
    };
  },
};
