import { tokensOf } from '../../pipeline/classify/script.js';
import type { Action, Change } from './action.js';
import { isPatch, patchActions } from './patch.js';

const READERS = new Set(['cat', 'head', 'tail', 'sed', 'nl', 'bat']);
const SEPARATORS = new Set(['&&', '||', ';', '|', '&', '(', ')']);
const HEREDOC = /<<-? ?['"]?(\w+)/;
/** Leaves out options, patterns, variables and devices, whose files are not known. */
const PLAIN_PATH = /^(?!-|\/dev\/|\d+$)[^\s*?$`{}]+$/;
const MAX_SCRIPT = 4000;

interface Step {
  words: string[];
  writes: string[];
}

/** A shell command, and the files that it plainly changes. One that only prints a file counts as reading it. */
export function shellActions(command: string): Action[] {
  if (isPatch(command) && command.includes('apply_patch')) return patchActions(command);
  const steps = stepsOf(command).filter(({ words }) => words[0] !== 'cd');
  const changes = steps.flatMap(changesOf).filter(([, path]) => PLAIN_PATH.test(path));
  const path = changes.length === 0 ? fileRead(steps) : undefined;
  if (path) return [{ kind: 'read', path }];
  const code = changes.length === 1 ? command : '';
  return [
    { kind: 'command', command },
    ...changes.map(([verb, path]): Action => ({ kind: 'change', verb, path, code })),
  ];
}

function changesOf({ words, writes }: Step): [Change, string][] {
  const [program, ...args] = words[0] === 'git' && /^(?:rm|mv)$/.test(words[1] ?? '') ? words.slice(1) : words;
  const operands = args.filter((word) => word !== '' && !word.startsWith('-'));
  const all = (verb: Change, paths: string[]): [Change, string][] => paths.map((path) => [verb, path]);
  const written = all('Wrote', writes);
  if (program === 'tee') return all('Wrote', operands);
  if (program === 'rm' && !args.includes('--cached')) return all('Deleted', operands);
  if (program === 'mv' && operands.length === 2)
    return [...all('Deleted', operands.slice(0, 1)), ...all('Wrote', operands.slice(1))];
  if (program === 'sed' && args.some((word) => /^(?:-[Er]?i|--in-place)/.test(word))) {
    return all(
      'Edited',
      args
        .filter((word, index) => operands.includes(word) && args[index - 1] !== '-e')
        .slice(args.includes('-e') ? 0 : 1),
    );
  }
  return written;
}

function fileRead(steps: Step[]): string | undefined {
  if (!steps.every(({ words }) => READERS.has(words[0] ?? ''))) return undefined;
  const operands = steps.flatMap(({ words }) => words.slice(words[0] === 'sed' ? 3 : 1));
  const [path, another] = operands.filter((word) => PLAIN_PATH.test(word));
  return another ? undefined : path;
}

function stepsOf(command: string): Step[] {
  let step: Step = { words: [], writes: [] };
  const steps = [step];
  let operator = '';
  const script = withoutHeredocs(command);
  for (const token of script.length > MAX_SCRIPT ? [] : tokensOf(script)) {
    if (typeof token === 'string') {
      if (operator === '>' || operator === '>>') step.writes.push(token);
      else if (!operator) step.words.push(token);
      operator = '';
    } else if (SEPARATORS.has(token.op)) {
      step = { words: [], writes: [] };
      steps.push(step);
    } else {
      if (/^[12]$/.test(step.words.at(-1) ?? '')) step.words.pop();
      operator = token.op;
    }
  }
  return steps.filter(({ words }) => words.length > 0);
}

function withoutHeredocs(command: string): string {
  const lines: string[] = [];
  let end: string | undefined;
  for (const line of command.split('\n')) {
    if (end !== undefined) {
      if (line.trim() === end) end = undefined;
    } else {
      lines.push(line);
      end = HEREDOC.exec(line)?.[1];
    }
  }
  return lines.join('\n');
}
