import { buildSync } from 'esbuild';

buildSync({
  entryPoints: ['src/main.ts'],
  outfile: 'dist/cx.cjs',
  bundle: true,
  platform: 'node',
  banner: { js: '#!/usr/bin/env node' },
});
