import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, sandbox } from '../support/sandbox.js';

const PROGRAM = `
import { ContextCompressor, shorten, statusContext } from 'cx-cli';
const ratio: string = new ContextCompressor({ keepRecent: 5 }).compress([{ role: 'user', content: 'hi' }]).stats.ratio;
void statusContext().then(({ data }) => console.log(ratio, shorten('a').text, data.is_git_repo));
// @ts-expect-error
export const wrong = () => statusContext({ settings: { include_git: 'no' } });
`;

test('the library has types and writes nothing, as an ES module and as CommonJS', () => {
  const box = sandbox();
  fs.mkdirSync(path.join(box.project, 'node_modules'));
  fs.symlinkSync(ROOT, path.join(box.project, 'node_modules/cx-cli'));
  const sources = ['esm.mts', 'common.cts'].map((name) => box.write(name, PROGRAM));
  const tsc = path.join(ROOT, 'node_modules/.bin/tsc');
  expect(box.run([tsc, '--strict', '--module', 'node16', ...sources])).toMatchObject({ status: 0, stdout: '' });
  for (const file of ['esm.mjs', 'common.cjs']) {
    expect(box.run(['node', file])).toMatchObject({ stdout: '1.0x a false\n', stderr: '' });
  }
  expect(fs.readdirSync(box.home)).toEqual([]);
});
