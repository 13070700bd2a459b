import type { BuildOptions } from 'esbuild';

/** One bundle, in which a module is set up only when it is first imported. */
export const PROGRAM_OPTIONS: BuildOptions = {
  entryPoints: ['src/main.ts'],
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  minify: true,
  // The UMD builds of some packages load their parts in ways that a bundler cannot follow.
  mainFields: ['module', 'main'],
  // A script that `vm` compiled cannot use `import()`.
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': '__filename' },
  logLevel: 'warning',
};
