import { expect } from 'vitest';
import { estimateTokens } from '../../src/pipeline/tokens.js';
import { expectShortAndComplete, MARK, NOTE, type Project, TESTS } from './project.js';

/** What must hold in every client. `outputOf` takes the client's own frame off a result. */
export async function expectTheBasics(project: Project, agent: string, outputOf: (result: string) => string) {
  const { results, seen } = await project.turn([
    TESTS,
    'git log | wc -l',
    'git diff > out.patch',
    './count.sh',
    'git log',
    'cx raw 1 --lines 1-2',
  ]);
  const [tests, counted, redirected, script, log, raw] = results.map(outputOf);
  const lines = project.sh('git log | wc -l').stdout.trim();
  expectShortAndComplete(tests);
  expect(counted.trim()).toBe(lines);
  expect(redirected).not.toMatch(MARK);
  expect(project.read('out.patch')).toBe(project.sh('git diff').stdout);
  expect(script.trim()).toBe(`${lines}\n${lines}`);
  expect(log).toMatch(MARK);
  expect(log.match(/Note \d+/g)).toHaveLength(12);
  expect(raw).toMatch(/^test_passes_0 .* ok\ntest_passes_1 .* ok\s*$/);
  expect(seen[0].split(NOTE)).toHaveLength(2);

  const gain = project.gain();
  const tokensOf = (text: string) => estimateTokens(`${text.trimEnd()}\n`);
  const rowFor = (name: string) => gain.by_command.find(({ command }: { command: string }) => command === name);
  expect(Math.abs(rowFor('unittest').tokens_after - tokensOf(tests))).toBeLessThanOrEqual(1);
  expect(Math.abs(rowFor('git').tokens_after - tokensOf(log))).toBeLessThanOrEqual(1);
  expect(gain).toMatchObject({ unconfirmed_runs: 0, tokens_recalled: tokensOf(raw), by_agent: [{ agent }] });
  expect(gain.by_session).toEqual([expect.objectContaining({ session_id: expect.stringMatching(/.{20}/) })]);
  return { seen, gain };
}

/** For the clients in whose shell cx runs. */
export async function expectWideCover(project: Project, outputOf: (result: string) => string) {
  const covered = [`${TESTS} 2>&1 | tail -40`, `timeout 60 env A=1 ${TESTS}`, './ci.sh', `cd . && A=1 ${TESTS}`];
  const { results } = await project.turn([
    ...covered,
    `${TESTS} 2>&1 | grep -c ' ok$'`,
    'env sleep 9 > /dev/null 2>&1 & sleep 0.5; cat /proc/$!/comm; kill $!',
    'command -v git',
  ]);
  const outputs = results.map(outputOf);
  for (const output of outputs.slice(0, covered.length)) expectShortAndComplete(output);
  expect(outputs.slice(covered.length).map((output) => output.trim())).toEqual([
    '300',
    'sleep',
    project.sh('command -v git').stdout.trim(),
  ]);
}
