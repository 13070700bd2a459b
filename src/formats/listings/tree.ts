//     .
//     ├── docs
//     │   └── release notes.md
//     └── package.json
//
//     2 directories, 2 files
import type { Format, Parser, Sink } from '../format.js';
import { hasFlag, hasLetter } from '../shared/args.js';
import { Folders } from './folders.js';

const ENTRY = /^((?:[│| \u00a0][ \u00a0]{3})*)(?:[├└]──|[|`]--) (.+)$/;
const LEVEL_WIDTH = 4;

export const tree: Format = {
  name: 'tree',
  kind: 'data',
  regroups: true,
  programs: ['tree'],
  // These add columns, or change the layout.
  treatment: (command) =>
    hasLetter(command, 'pugshDfiJXHQ') || hasFlag(command, '--du', '--si', '--inodes', '--device', '--info')
      ? 'exact'
      : undefined,
  open,
};

function open(out: Sink): Parser {
  const folders = new Folders(out);
  const parents: string[] = [];
  let root: string | undefined;
  /** An entry is held until the next one shows whether it has entries of its own, which then name it. */
  let held: { name: string; depth: number } | undefined;
  const release = (nextDepth: number): void => {
    if (!held) return;
    parents.length = Math.min(parents.length, held.depth);
    if (nextDepth > held.depth) parents.push(withSlash(held.name));
    else folders.add(withSlash(root ?? '.') + parents.join(''), held.name);
    held = undefined;
  };
  return {
    line(text) {
      const [, indent = '', name] = ENTRY.exec(text) ?? [];
      if (name) {
        release(indent.length / LEVEL_WIDTH);
        held = { name, depth: indent.length / LEVEL_WIDTH };
      } else if (text === '.' || out.command.args.includes(text)) {
        release(0);
        root = text;
        if (text !== '.') out.keep(text);
      } else return false;
      return true;
    },
    end() {
      release(0);
      folders.flush();
    },
  };
}

function withSlash(name: string): string {
  return name.endsWith('/') ? name : `${name}/`;
}
