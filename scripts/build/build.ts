import { chmodSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { generate } from './generate.js';

generate();

buildSync({
  entryPoints: ['src/main.ts'],
  outfile: 'dist/cx.cjs',
  bundle: true,
  platform: 'node',
  // The `main` of jsonc-parser is UMD, whose inner requires cannot be bundled.
  mainFields: ['module', 'main'],
  banner: { js: '#!/usr/bin/env node' },
});
chmodSync('dist/cx.cjs', 0o755);
