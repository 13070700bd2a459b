import fs from 'node:fs';
import path from 'node:path';
import { CORPUS } from '../corpus/recordings.js';
import { CX, type Lab, ROOT } from './lab.js';
import { medians, type Row, ratioRow } from './measure.js';
import { tokenjuice } from './tokenjuice.js';

const ROUNDS = 60;
const UNTRACKED_FILES = 50_000;

export function startUp(lab: Lab): Row[] {
  lab.smallRepository();
  const rival = tokenjuice();
  const [quiet, noisy] = hookCalls(lab);
  const times = medians(ROUNDS, {
    node: () => lab.run(['node', '-e', '0']),
    status: () => lab.run([CX, 'git', 'status']),
    quiet,
    noisy,
    rival: () => Array.isArray(rival) && lab.run([...rival, 'git', 'status']),
  });
  return [
    ratioRow('cx git status, to node -e 0', times.status, times.node, 2.3),
    Array.isArray(rival) ? ratioRow('tokenjuice on git status', times.rival, times.node) : rival,
    ratioRow('a hook call with nothing to cut', times.quiet, times.node, 2.3),
    ratioRow('a hook call that shortens a test run', times.noisy, times.node, 2.3),
    shimRow(lab),
    contextRow(lab),
  ];
}

/** Claude Code's recorded payload, as it is and with a recorded test run as its output. */
function hookCalls(lab: Lab): [() => unknown, () => unknown] {
  const recorded = JSON.parse(fs.readFileSync(path.join(ROOT, 'test/payloads/claude-code/post-bash.json'), 'utf8'));
  const quiet = { ...recorded, cwd: lab.project };
  const stdout = fs.readFileSync(path.join(CORPUS, 'pytest/verbose-pass-skips/stdout'), 'utf8');
  const noisy = { ...quiet, tool_input: { command: 'pytest -v' }, tool_response: { ...quiet.tool_response, stdout } };
  const call = (payload: object): string => lab.run([CX, 'hook', 'claude'], { input: JSON.stringify(payload) }).stdout;
  if (!call(noisy).includes('162 passed')) throw new Error('the hook did not shorten the test run');
  return [() => call(quiet), () => call(noisy)];
}

/** Under an agent, where a shim has the most to check before it passes a script's call through. */
function shimRow(lab: Lab): Row {
  lab.run([CX, 'shims', 'install']);
  const shims = lab.run([CX, 'shims', 'path']).stdout.trim();
  const call = (PATH: string): unknown => lab.run(['sh', '-c', 'git version > f'], { env: { PATH, CLAUDECODE: '1' } });
  const { bare, shimmed } = medians(200, {
    bare: () => call(lab.env.PATH),
    shimmed: () => call(`${shims}:${lab.env.PATH}`),
  });
  const added = shimmed - bare;
  return {
    what: 'a shim that passes through',
    result: `${added.toFixed(1)} ms added`,
    target: '< 5 ms',
    met: added < 5,
  };
}

function contextRow(lab: Lab): Row {
  const small = medians(15, { context: () => lab.run([CX, 'context']) }).context;
  for (let n = 0; n < UNTRACKED_FILES; n++) lab.write(`project/node_modules/package-${n % 2500}/file-${n}.js`, '');
  const { git, context } = medians(15, {
    git: () => lab.run(['git', 'status', '-uall']),
    context: () => lab.run([CX, 'context']),
  });
  return ratioRow('cx context on 50,000 new files, less start-up, to git', context - small, git, 1.5);
}
