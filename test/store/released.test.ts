// A fixture is a home folder as a release left it, by path and line, with its database as SQL. Never edit one.
import fs from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { payloadOf } from '../agents/support.js';
import { gainOf, rowsOf } from '../support/noise.js';
import { CX, ROOT, sandbox } from '../support/sandbox.js';

function homeOf(release: string) {
  const box = sandbox();
  const fixture = fs.readFileSync(path.join(ROOT, `test/fixtures/home-${release}.json`), 'utf8');
  const places = { HOME: box.home, CX, NODE: process.execPath };
  const files = JSON.parse(fixture.replace(/\{\{(\w+)\}\}/g, (_, name) => places[name]));
  for (const [name, lines] of Object.entries<string[]>(files)) {
    const isDatabase = name.endsWith('.db');
    const file = box.write(path.join(box.home, name), isDatabase ? '' : lines.join('\n'), 0o700);
    if (isDatabase) new Sqlite(file).exec(lines.join('\n')).close();
  }
  box.write(`${box.config}/config.yaml`, 'telemetry: { retention_days: 99999 }');
  return box;
}

describe.each(['0.1.0'])('what %s stored', (release) => {
  test('logs open whole', () => {
    const box = homeOf(release);
    expect(box.cx(['raw', '1']).stdout).toBe(box.sh('seq 40').stdout);
    expect(box.cx(['raw', '2', '--stderr']).stdout).toBe('err\n');
    expect(box.cx(['raw', '--list']).stdout).toMatch(/^ *2 .* sh +3 /m);
  });

  test('statistics open whole, with the row that waited', () => {
    const box = homeOf(release);
    expect(gainOf(box)).toMatchObject({ runs: 3, raw_calls: 1 });
    box.cx(['true']);
    expect(rowsOf(box).map((row) => row.command)).toEqual(['seq', 'sh', 'seq', 'true']);
  });

  test('trust still holds', () => {
    const box = homeOf(release);
    const result = box.cx(['seq', '40'], { cwd: path.join(box.home, 'project') });
    expect(result).toMatchObject({ stdout: '7\n[39 lines hidden: cx raw 4]\n', stderr: '' });
  });

  test('its hooks answer, and can be uninstalled', () => {
    const box = homeOf(release);
    const settings = `${box.home}/.claude/settings.json`;
    const { command } = JSON.parse(box.read(settings)).hooks.SessionStart[0].hooks[0];
    const input = JSON.stringify(payloadOf(box, 'claude-code/session-start'));
    expect(box.sh(command, { input }).stdout).toContain('cx raw');
    box.cx(['init', 'claude', '--uninstall']);
    expect(box.read(settings)).toBe('{ "model": "opus" }\n');
  });
});
