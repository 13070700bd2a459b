import { describe, expect, test } from 'vitest';
import { FOOTER, noiseText } from '../support/noise.js';
import { ROOT, sandbox } from '../support/sandbox.js';

function withFilters(text: string, script: string) {
  const box = sandbox();
  box.write(`${box.config}/filters.yaml`, text);
  box.tool('tool', script);
  return box;
}

describe("a user's filter", () => {
  test("in Amplifier's keys works as it stands", () => {
    const box = withFilters(
      `my-script:
  match_command: "^python scripts/migrate"
  strip_lines_matching: ["^DEBUG:", "^\\\\[INFO\\\\] Processing"]
  tail_lines: 20
`,
      '',
    );
    box.tool('python', "seq -f 'DEBUG: %g' 40; seq -f '[INFO] Processing %g' 40; echo 'Migrated 40 rows'");
    expect(box.cx(['python', 'scripts/migrate.py']).stdout).toBe('Migrated 40 rows\n[80 lines hidden: cx raw 1]\n');
  });

  test('cannot call a failure ok', () => {
    const rule = "quiet: { match_command: ^tool, strip_lines_matching: ['.'], on_empty: ok }";
    const box = withFilters(rule, "seq -f 'step %g' 30; exit 1");
    expect(box.cx(['tool'])).toMatchObject({ status: 1, stdout: box.sh('tool').stdout });
  });

  test('with a runaway pattern gives the raw output', () => {
    const rule = "slow: { match_command: ^tool, strip_lines_matching: ['(a+)+$'] }";
    const box = withFilters(rule, `yes ${'a'.repeat(60)}! | head -n 30`);
    expect(box.cx(['tool']).stdout).toBe(box.sh('tool').stdout);
  });

  test('with a mistake names the file, line and key, and the command still runs', () => {
    const box = withFilters('bad:\n  match_command: ^tool\n  tail_lines: many\n', 'echo ran');
    expect(box.cx(['tool'])).toMatchObject({
      stdout: 'ran\n',
      stderr: expect.stringMatching(/^cx: .*filters\.yaml:3: bad\.tail_lines: .*\n$/),
    });
  });
});

describe('cx filters', () => {
  test('test passes for the built-in filters', () => {
    expect(sandbox().cx(['filters', 'test'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^[1-9]\d+ p/),
    });
  });

  test('test fails when a filter no longer does what its tests say', () => {
    const box = sandbox();
    box.sh(`sed 's/^ *- .^/&NEVER/' '${ROOT}/filters/apt.yaml' > broken.yaml`);
    expect(box.cx(['filters', 'test', 'broken.yaml'])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/✗ apt.*expected:.*got:/s),
    });
  });

  test.each([
    ['uv run pytest -x', /Filter: pytest/],
    ['cat notes.txt', /byte for byte/],
    ['./mine.sh', /Filter: general/],
  ])('explain %s', (command, answer) => {
    expect(sandbox().cx(['filters', 'explain', ...command.split(' ')]).stdout).toMatch(answer);
  });
});

describe('cx pipe', () => {
  test('shortens stdin, and logs it', () => {
    const box = sandbox();
    expect(box.cx(['pipe'], { input: noiseText() }).stdout).toMatch(FOOTER);
    expect(box.cx(['raw']).stdout).toBe(noiseText());
  });

  test('claims success only when it is told the exit status', () => {
    const box = sandbox();
    const input = box.read(`${ROOT}/test/corpus/pytest/verbose-pass-skips/stdout`);
    expect(box.cx(['pipe', '--as', 'pytest', '--exit', '0'], { input }).stdout).toContain('✓ 162 passed');
    expect(box.cx(['pipe', '--as', 'pytest'], { input }).stdout).toMatch(/^[^✓]*162 passed/);
  });
});
