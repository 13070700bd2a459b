import { expect, onTestFinished, vi } from 'vitest';
import { type StatusContextOptions, statusContext } from '../../src/context/status-context.js';
import { sandbox } from '../support/sandbox.js';

/** A sandbox whose project is a repository on `main` with one commit, after `script` has run in it. */
export function repository(script = '') {
  const box = sandbox();
  for (const [name, value] of Object.entries(box.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const must = (commands: string) => expect(box.sh(`set -e; ${commands}`)).toMatchObject({ status: 0 });
  must(`git init -qb main; echo a > a.txt; git add .; git commit -qm first; ${script}`);
  const context = (options: StatusContextOptions = {}) => statusContext({ cwd: box.project, ...options });
  return {
    ...box,
    must,
    context,
    block: async (options?: StatusContextOptions) => (await context(options)).text,
    status: async (settings?: StatusContextOptions['settings']) =>
      (await context({ settings })).text.split('Status:\n')[1].split('\n\n')[0].split('\n'),
  };
}

/** Shell that makes `count` files; `$i` in `name` is the number. */
export const files = (count: number, name: string) => `for i in $(seq ${count}); do echo x >> ${name}; done`;
