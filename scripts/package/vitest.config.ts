import { defineConfig } from 'vitest/config';

/** `npm run test:package`. It is apart from `npm test`, since it needs `build/cx`. */
export default defineConfig({
  test: { include: ['test/package/*.check.ts'], testTimeout: 60_000 },
});
