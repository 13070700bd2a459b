// Makes a checkout ready to run: installs the dependencies if they are missing, and builds if the build is stale.
// It is plain JavaScript because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const isPrepare = process.argv.includes('--prepare');
process.chdir(path.join(import.meta.dirname, '..'));

if (!fs.existsSync('node_modules/esbuild')) {
  // `npm install -g` of a git URL runs `prepare` with no development dependencies, and with npm set to global.
  const flags = ['--ignore-scripts', '--global=false', '--include=dev', '--no-audit', '--no-fund'];
  npm(['ci', ...flags]);
  if (!isPrepare) buildSqlite();
}
if (isPrepare || isStale()) npm(['run', '--silent', 'build']);

function buildSqlite() {
  console.error('Setting up SQLite, which takes a few minutes where it has to be compiled.');
  if (!npm(['rebuild', 'better-sqlite3'], { optional: true })) {
    console.error('SQLite did not build. cx works without it, and keeps its statistics for later.');
  }
}

function npm(args, { optional = false } = {}) {
  const { npm_config_global, npm_config_prefix, ...env } = process.env;
  // What npm prints goes to stderr, so that `npm start` prints only the command's result.
  const { status } = spawnSync('npm', args, { env: { JOBS: 'max', ...env }, stdio: ['ignore', 2, 2] });
  if (status !== 0 && !optional) process.exit(status ?? 1);
  return status === 0;
}

function isStale() {
  const built = fs.statSync('dist/cx.cjs', { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const inputs = ['src', 'filters', 'shims', 'scripts/build'].flatMap((dir) =>
    fs.readdirSync(dir, { recursive: true }).map((file) => path.join(dir, file)),
  );
  return (
    !fs.existsSync('src/generated') || [...inputs, 'package.json'].some((file) => fs.statSync(file).mtimeMs > built)
  );
}
