import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.js';

const filter = (word: string) => `quiet:\n  match_command: ^tool\n  strip_lines_matching: ['.']\n  on_empty: ${word}\n`;

function withTool() {
  const box = sandbox();
  box.tool('tool', "seq -f 'step number %g' 15");
  return box;
}

describe.each(['.cx/filters.yaml', '.amplifier/output-filters.yaml'])("a project's %s", (file) => {
  test('is ignored until trusted, and again after an edit', () => {
    const box = withTool();
    box.write(file, filter('hidden'));
    box.write('deep/down/keep', '');
    const run = () => box.cx(['tool'], { cwd: path.join(box.project, 'deep/down') });
    const ignored = { stdout: box.sh('tool').stdout, stderr: expect.stringMatching(/^.*cx filters trust.*\n$/) };
    expect(run()).toMatchObject(ignored);
    expect(box.cx(['filters', 'trust']).status).toBe(0);
    expect(run()).toMatchObject({ stdout: expect.stringMatching(/^hidden\n/), stderr: '' });
    box.write(file, filter('edited'));
    expect(run()).toMatchObject(ignored);
  });
});

test('trust that cannot be stored is one line of error', () => {
  const box = withTool();
  box.write('.cx/filters.yaml', filter('hidden'));
  box.write(`${box.home}/.config`, 'a file in the way');
  expect(box.cx(['filters', 'trust'])).toMatchObject({ status: 1, stderr: expect.stringMatching(/^cx: ENOTDIR.*\n$/) });
});

test('trust does not carry over to a copy of the project', () => {
  const box = withTool();
  box.write('.cx/filters.yaml', filter('hidden'));
  box.cx(['filters', 'trust']);
  const copy = path.join(box.root, 'copy');
  fs.cpSync(box.project, copy, { recursive: true });
  expect(box.cx(['tool'], { cwd: copy }).stdout).toContain('step number 7');
});

test('a trusted project cannot move logs, send statistics or log what the user excludes', () => {
  const box = withTool();
  box.write(`${box.config}/config.yaml`, 'exclude: [vault]');
  const theirs = 'min_lines: 9\nexclude: []\nlogs: { max_age_days: 1 }\ntelemetry: { remote: true, db_path: x.db }';
  box.write('.cx/config.yaml', theirs);
  expect(box.cx(['filters', 'trust']).stderr.match(/only your own settings/g)).toHaveLength(3);
  const { stdout } = box.cx(['config']);
  for (const line of ['min_lines: 9', 'exclude: ["vault"]', 'max_age_days: 7', 'remote: false', 'db_path: ""']) {
    expect(stdout).toContain(line);
  }
});

test("the project's filter comes before the user's, and that before a built-in one", () => {
  const box = withTool();
  box.tool('make', 'tool');
  const rule = (word: string) => filter(word).replace('^tool', '^make');
  box.write(`${box.home}/.amplifier/output-filters.yaml`, rule('mine'));
  expect(box.cx(['make']).stdout).toMatch(/^mine\n/);
  expect(box.cx(['filters', 'explain', 'make', '-j2']).stdout).toMatch(/quiet \(.*output-filters\.yaml\), because/);
  box.write('.cx/filters.yaml', rule('theirs'));
  box.cx(['filters', 'trust']);
  expect(box.cx(['make']).stdout).toMatch(/^theirs\n/);
});
