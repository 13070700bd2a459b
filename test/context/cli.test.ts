import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.js';

test('cx context follows the settings and the calling agent', () => {
  const box = sandbox();
  box.sh('git init -qb main; git commit -q --allow-empty -m First; touch outline.md');
  box.write(`${box.config}/config.yaml`, 'context:\n  git_include_commits: 0\n');
  const env = { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'abc123' };
  const { stdout } = box.cx(['context', '--parent-session', 'top'], { env });
  expect(stdout).toMatch(/^<system-reminder>\n.*Session ID: abc123.*Parent Session ID: top.*\?\? outline\.md\n<\/s/s);
  expect(JSON.parse(box.cx(['context', '--json']).stdout)).toMatchObject({
    working_directory: box.project,
    git: { branch: 'main' },
  });
});
