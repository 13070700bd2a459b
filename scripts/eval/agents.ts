import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { InputError } from '../../src/errors.js';
import { parseRecord } from '../../src/guards.js';
import type { Scenario } from './scenario.js';
import { isInstalled, type Workspace } from './workspace.js';

const TIME_LIMIT_MS = 20 * 60_000;

/** Whoever does a scenario's task. */
export interface Agent {
  /** Heads the report, so that a figure is never parted from how it was made. */
  description: string;
  /** Does the task, and gives the transcript. */
  run(scenario: Scenario, workspace: Workspace, withCx: boolean): Promise<string>;
}

interface Client {
  /** Makes the client's commands go through cx, in this workspace alone. */
  enable(workspace: Workspace): Promise<unknown>;
  argv(prompt: string, workspace: Workspace): string[];
  transcript(stdout: string, workspace: Workspace): string;
}

const claude: Client = {
  enable: (workspace) => workspace.must('cx init claude --project'),
  argv: (prompt) => [
    'claude',
    '-p',
    prompt,
    ...'--output-format stream-json --verbose --allowedTools Bash,Read,Edit,Write'.split(' '),
  ],
  transcript: (stdout) => stdout,
};

const codex: Client = {
  enable: (workspace) => workspace.must('cx init codex --project'),
  argv: (prompt, { dir, cxHome }) => {
    const writable = [cxHome, path.join(dir, '.git')].flatMap((folder) => ['--add-dir', folder]);
    return ['codex', 'exec', prompt, '--json', '--sandbox', 'workspace-write', ...writable];
  },
  /** Its events hold the raw output of a command. Only the session's file holds what the model was given. */
  transcript(stdout, { env }) {
    const thread = stdout.split('\n').find((line) => parseRecord(line)?.thread_id) ?? '';
    const sessions = path.join(env.CODEX_HOME || path.join(os.homedir(), '.codex'), 'sessions');
    const ending = `-${parseRecord(thread)?.thread_id}.jsonl`;
    const file = fs.readdirSync(sessions, { recursive: true, encoding: 'utf8' }).find((name) => name.endsWith(ending));
    if (!file) throw new Error(`${sessions} has no transcript of the run`);
    return fs.readFileSync(path.join(sessions, file), 'utf8');
  },
};

/** `choice` is `claude`, `codex`, or a line of shell that takes the prompt as `$1` and prints a transcript. */
export function liveAgent(choice: string, extraArgs: string[]): Agent {
  const known = new Map(Object.entries({ claude, codex })).get(choice);
  if (known && !isInstalled(choice)) throw new InputError(`${choice} is not on the PATH`);
  const client = known ?? usersCommand(choice);
  return {
    description: `Live run of \`${choice}\`, with whatever model it was set to use.`,
    async run({ task, command }, workspace, withCx) {
      if (withCx) await client.enable(workspace);
      // Files that switch cx on are no part of the task, and must not show in `git status`.
      fs.appendFileSync(path.join(workspace.dir, '.git/info/exclude'), '/.claude\n/.codex\n');
      const [program = '', ...args] = client.argv(`${task} Start by running \`${command}\`.`, workspace);
      const options = { cwd: workspace.dir, env: { ...workspace.env, PWD: workspace.dir }, extendEnv: false };
      const ran = await execa(program, [...args, ...extraArgs], {
        ...options,
        stdin: 'ignore',
        reject: false,
        timeout: TIME_LIMIT_MS,
      });
      if (!ran.failed) return client.transcript(ran.stdout, workspace);
      const ending = ran.timedOut ? 'ran out of time' : `ended with ${ran.exitCode ?? ran.signal ?? ran.code}`;
      throw new Error(`the agent ${ending}: ${(ran.stderr || ran.stdout).trim().slice(-400)}`);
    },
  };
}

function usersCommand(script: string): Client {
  return {
    async enable(workspace) {
      const shims = await workspace.must('cx shims install >/dev/null; cx shims path');
      workspace.env.PATH = `${shims.trim()}:${workspace.env.PATH}`;
    },
    argv: (prompt) => ['bash', '-c', script, 'agent', prompt],
    transcript: (stdout) => stdout,
  };
}
