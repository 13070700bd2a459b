import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';

/** The versions that the tests run, and that docs/agents.md names. */
export const CLIENTS = {
  claude: { package: '@anthropic-ai/claude-code', version: '2.1.358' },
  codex: { package: '@openai/codex', version: '0.177.3' },
  gemini: { package: '@google/gemini-cli', version: '0.72.0' },
  opencode: { package: 'opencode-ai', version: '1.19.5' },
};

export type ClientName = keyof typeof CLIENTS;

export function isClientName(name: string): name is ClientName {
  return Object.hasOwn(CLIENTS, name);
}

/** Installs a client from npm unless it is there already, and gives its program. Call it before isolating. */
export async function installClient(name: ClientName): Promise<string> {
  const dir = clientDir(name);
  const done = path.join(dir, 'installed');
  if (!fs.existsSync(done)) {
    const { package: packageName, version } = CLIENTS[name];
    fs.mkdirSync(dir, { recursive: true });
    await execa('npm', ['install', '--prefix', dir, '--no-audit', '--no-fund', `${packageName}@${version}`]);
    fs.writeFileSync(done, '');
  }
  return clientProgram(name);
}

export function clientProgram(name: ClientName): string {
  return path.join(clientDir(name), 'node_modules/.bin', name);
}

/** `CX_CLIENTS_DIR` lets several checkouts share one copy. */
function clientDir(name: ClientName): string {
  const base = process.env.CX_CLIENTS_DIR || path.resolve(import.meta.dirname, '../../.cache/clients');
  return path.join(base, `${name}-${CLIENTS[name].version}`);
}
