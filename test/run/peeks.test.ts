import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { estimateTokens } from '../../src/pipeline/tokens.js';
import { awaiting, start } from '../support/live.js';
import { addNoisy, FOOTER } from '../support/noise.js';
import { CX, ROOT, sandbox } from '../support/sandbox.js';

describe('while a command runs', () => {
  test('a server shows its port, and nothing is repeated', async () => {
    const box = sandbox();
    box.tool('tool', `echo listening on 8080; ${awaiting('stop')}; echo bye`);
    const run = start(box, [CX, 'tool']);
    await run.until('listening on 8080');
    box.write('stop', '');
    expect((await run.ended).stdout).toBe('listening on 8080\nbye\n');
  });

  test('a server shows its port after a long start-up log', async () => {
    const box = sandbox();
    addNoisy(box, `echo 'Listening on http://localhost:3000'; ${awaiting('stop')}`);
    const run = start(box, [CX, 'noisy']);
    await run.until('localhost:3000');
    box.write('stop', '');
    const { stdout } = await run.ended;
    expect(stdout.match(/localhost:3000/g)).toHaveLength(1);
    expect(stdout).toMatch(FOOTER);
  });

  test.each([
    ['alone', ':'],
    ['after a long log', 'noisy'],
  ])('a prompt with no line end shows %s, and can be answered', async (_, before) => {
    const box = sandbox();
    addNoisy(box);
    box.tool('tool', `${before}; printf 'Overwrite it? [y/N] '; read answer; echo "took $answer"`);
    const run = start(box, [CX, 'tool']);
    await run.until('Overwrite it? [y/N] ');
    run.child.stdin.end('y\n');
    expect((await run.ended).stdout).toContain('took y');
  });

  test('one that never ends streams, and is not logged', async () => {
    const box = sandbox();
    box.write('log', 'first\n');
    const run = start(box, [CX, 'tail', '-f', 'log']);
    await run.until('first');
    expect(box.cx(['raw', '--list']).stdout).toBe('No runs are logged.\n');
  });

  test('pauses cost at most 100 tokens', () => {
    const box = sandbox();
    box.run(['split', '-n', 'l/4', path.join(ROOT, 'test/corpus/pytest/xdist-verbose-failures/stdout'), 'part-']);
    box.tool('pytest', 'for part in part-*; do cat $part; sleep $PAUSE; done; exit 1');
    const [atOnce, paused] = ['0', '2.6'].map((PAUSE) => box.cx(['pytest', '-v'], { env: { PAUSE } }).stdout);
    expect(atOnce).toMatch(FOOTER);
    expect(estimateTokens(paused) - estimateTokens(atOnce)).toBeLessThanOrEqual(100);
  });
});
