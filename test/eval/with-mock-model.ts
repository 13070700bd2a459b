// Runs `npm run eval -- ARGS…` with a real client and the mock model. It must start in a loopback-only namespace.
// Arguments: the client, the model's steps as JSON, then ARGS.
import path from 'node:path';
import { execa } from 'execa';
import type { ClientName } from '../../scripts/clients/install.js';
import { isIsolated } from '../../scripts/clients/isolate.js';
import { callTo } from '../../scripts/clients/launch.js';
import { startMockModel } from '../../scripts/clients/mock-model.js';

if (!isIsolated()) throw new Error('a client runs only in a loopback-only namespace');
const [client, steps, ...args] = process.argv.slice(2);
const model = await startMockModel(JSON.parse(steps));
const call = callTo(client as ClientName, model.url, false, [], '');
// The harness has its own command line for a client, and needs only the settings that name the model.
const settings = call.args.filter((arg, index) => arg === '-c' || call.args[index - 1] === '-c');
const harness = path.resolve(import.meta.dirname, '../../scripts/eval/eval.ts');
const { exitCode } = await execa(
  process.execPath,
  [...process.execArgv, harness, ...args, ...settings.map((arg) => `--agent-arg=${arg}`)],
  { env: { SHELL: '/bin/bash', ...call.env }, stdio: 'inherit', reject: false },
);
await model.close();
process.exitCode = exitCode;
