import type { Command } from '../format.js';
import { hasFlag, hasLetter, operands } from '../shared/args.js';

const VALUED =
  '-e -f -m -A -B -C -g -t -T -j -M -d -D --regexp --file --glob --iglob --type --type-not --include --exclude --exclude-dir --max-count --max-depth --context --after-context --before-context --sort'.split(
    ' ',
  );
const OTHER_LAYOUTS =
  '--no-filename --count --count-matches --heading --pretty --null-data --quiet --type-list --byte-offset --initial-tab --field-match-separator --field-context-separator --show-function --function-context --break --passthru'.split(
    ' ',
  );
const PATH_LISTS = ['--files', '--files-with-matches', '--files-without-match'];
/** The same letter means different things to each program. */
const LETTERS = {
  grep: { paths: 'lL', other: 'hcqzZbT' },
  rg: { paths: 'l', other: 'Icqpb0' },
  git: { paths: 'lL', other: 'hcqzpWO' },
};

/** What a search prints: matches after their file's name, a list of files, or something with no file to group by. */
export function layoutOf(command: Command): 'matches' | 'paths' | 'other' {
  const { program } = command;
  const letters = LETTERS[program === 'rg' || program === 'git' ? program : 'grep'];
  if (hasLetter(command, letters.other) || hasFlag(command, ...OTHER_LAYOUTS)) return 'other';
  if (hasLetter(command, letters.paths) || hasFlag(command, ...PATH_LISTS)) return 'paths';
  return namesFiles(command) ? 'matches' : 'other';
}

export function showsContext(command: Command): boolean {
  return command.args.some((arg) => /^-[A-Za-z]*[ABC]\d*$|^-\d+$|^--(?:after-|before-)?context/.test(arg));
}

function namesFiles(command: Command): boolean {
  if (command.program === 'git' || hasLetter(command, 'H') || hasFlag(command, '--with-filename')) return true;
  const paths = operands(command, VALUED).slice(hasFlag(command, '-e', '-f', '--regexp', '--file') ? 0 : 1);
  if (paths.length > 1 || paths.some((path) => /[*?]/.test(path))) return true;
  const recurses = command.program === 'rg' || hasLetter(command, 'rR') || hasFlag(command, '--recursive');
  return recurses && !/[^./]\.\w+$/.test(paths[0] ?? '');
}
