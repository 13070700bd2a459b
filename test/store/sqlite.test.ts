import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, sandbox } from '../support/sandbox.js';

test('says why SQLite does not load, and keeps the rows until it does', () => {
  const box = sandbox();
  fs.cpSync(path.join(ROOT, 'dist'), path.join(box.root, 'dist'), { recursive: true });
  const copy = (...args: string[]) => box.run([path.join(box.root, 'dist/cx.cjs'), ...args]);
  box.cx(['true']);
  expect(copy('gain').stderr).toContain('better-sqlite3 is not installed');

  const library = 'node_modules/better-sqlite3';
  for (const part of ['package.json', 'lib']) {
    fs.cpSync(path.join(ROOT, library, part), path.join(box.root, library, part), { recursive: true });
  }
  box.write(path.join(box.root, library, 'build/Release/better_sqlite3.node'), 'built for another Node');
  expect(copy('true')).toMatchObject({ status: 0, stderr: '' });
  expect(copy('gain').stderr).toContain(`SQLite was not built for Node ${process.version}: run \`npm rebuild`);
  expect(JSON.parse(box.cx(['gain', '--json']).stdout).runs).toBe(2);
});
