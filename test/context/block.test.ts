import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fingerprintOf } from '../../src/context/fingerprint.js';
import { repository } from './repository.js';

function stopClock(at: Date) {
  vi.setSystemTime(at);
  onTestFinished(() => void vi.useRealTimers());
}

test('the whole block', async () => {
  const repo = repository('git checkout -qb feature/new-api; echo b > a.txt; touch test.py');
  stopClock(new Date(2026, 0, 9, 14, 23, 45));
  expect(await repo.block({ sessionId: 'abc123' })).toBe(`<system-reminder>
<env>
Working directory: ${repo.project}
Session ID: abc123
Is sub-session: No
Is directory a git repo: Yes
Platform: ${process.platform}
OS Version: ${os.type()} ${os.release()}
Today's date: 2026-01-09 14:23:45
</env>
Current branch: feature/new-api
Main branch: main

Status:
 M a.txt
?? test.py

Recent commits:
${repo.sh('git log --format=%h').stdout.trim()} first
</system-reminder>`);
});

test('a sub-session outside a repository', async () => {
  const repo = repository();
  const block = await repo.block({ cwd: repo.home, sessionId: 'b', parentSessionId: 'a' });
  expect(block).toContain('Session ID: b\nIs sub-session: Yes\nParent Session ID: a\nIs directory a git repo: No');
  expect(block).toMatch(/<\/env>\n<\/system-reminder>$/);
});

test.each([
  [
    'no commits',
    'rm -rf .git; git init -qb fresh',
    '.',
    /branch: fresh\n\nStatus:\n\?\? a.txt\n\nRecent commits:\n\(no commits yet\)/,
  ],
  ['a detached HEAD', 'git checkout -q --detach', '.', /branch: \(HEAD detached at [0-9a-f]{7}\)/],
  [
    'a rebase',
    "git commit -qm b --allow-empty; git -c sequence.editor='echo break >' rebase -qi HEAD~",
    '.',
    /In progress: rebase of main\n/,
  ],
  [
    'a worktree',
    'git worktree add -qb side ../side',
    '../side',
    /branch: side\nMain branch: main\n\nStatus:\nWorking directory clean/,
  ],
  ['a subfolder', 'mkdir sub; touch sub/x', 'sub', /Repository root: .*project\n[\s\S]*\?\? sub\/x/],
  ['a clone', 'git branch -m develop; git clone -q . ../clone', '../clone', /Main branch: develop/],
  ['a bare repository', 'git clone -q --bare . ../bare', '../bare', /Main branch: main\n\nRecent commits/],
])('%s', async (_, script, cwd, expected) => {
  const repo = repository(script);
  const { text, data } = await repo.context({ cwd: path.join(repo.project, cwd) });
  expect(text).toMatch(expected);
  expect(data.git?.problems).toEqual([]);
});

test('parts can be left out', async () => {
  const settings = {
    git_include_status: false,
    git_include_commits: 0,
    include_datetime: false,
    include_session: false,
  };
  const block = await repository().block({ settings });
  expect(block).not.toMatch(/Status|commits|date|session/);
  expect(block).toContain('</env>\nCurrent branch: main\nMain branch: main\n</system-reminder>');
});

test('when git fails it says so, and never "clean"', async () => {
  const repo = repository('echo broken > .git/index');
  expect(await repo.block()).toMatch(/Main branch: main\n\[git status failed: fatal: .*index.*\]\n\nRecent commits/);
  vi.stubEnv('PATH', repo.bin);
  expect(await repo.block()).toMatch(/git repo: Unknown[\s\S]*git is not installed/);
});

test('when git hangs it says so, and gives the rest', async () => {
  const repo = repository();
  repo.tool(
    'git',
    `case "$*" in *' status '*) exec sleep 50;; esac; exec ${repo.sh('command -v git').stdout.trim()} "$@"`,
  );
  const block = await repo.block({ timeoutMs: 2000 });
  expect(block).toContain('Current branch: main\nMain branch: main\n[git status timed out after 2 s]');
  expect(block).not.toContain('clean');
});

test("it leaves the index alone, and runs none of the repository's programs", async () => {
  const repo = repository(`echo '*.txt filter=a=b' > .git/info/attributes; touch -t 200101010000 a.txt
    git config filter.a=b.clean 'touch ../filtered; cat'; git config filter.a=b.required true
    git config core.fsmonitor 'touch ../monitored; false'`);
  const index = () => fs.readFileSync(path.join(repo.project, '.git/index'));
  const traces = () => ['filtered', 'monitored'].filter((name) => fs.existsSync(path.join(repo.root, name)));
  const before = index();
  expect(await repo.status()).toEqual(['Working directory clean']);
  expect([index(), traces()]).toEqual([before, []]);
  repo.must('git status');
  expect(traces()).toHaveLength(2);
  expect(index()).not.toEqual(before);
});

test('the fingerprint follows the state and not the clock', async () => {
  const repo = repository();
  const first = fingerprintOf(await repo.context());
  stopClock(new Date(2030, 1, 1));
  expect(fingerprintOf(await repo.context())).toBe(first);
  repo.must('touch new.txt');
  expect(fingerprintOf(await repo.context())).not.toBe(first);
});

test('a bad directory or setting is named', async () => {
  const repo = repository();
  await expect(repo.context({ cwd: '/no/such' })).rejects.toThrow('cannot use /no/such: no such directory');
  await expect(repo.context({ settings: { git_include_commits: -1 } })).rejects.toThrow(
    'git_include_commits must be a whole',
  );
});
