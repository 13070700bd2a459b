import { buildSync } from 'esbuild';
import { generate } from './generate.js';

generate();

buildSync({
  entryPoints: ['src/main.ts'],
  outfile: 'dist/cx.cjs',
  bundle: true,
  platform: 'node',
  banner: { js: '#!/usr/bin/env node' },
});
