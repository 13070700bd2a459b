import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type BetterSqlite from 'better-sqlite3';

export type Database = BetterSqlite.Database;

/** Opens a database. Throws if better-sqlite3 is not installed, or was compiled for another version of Node. */
export function openSqlite(file: string, timeout: number): Database {
  const require = createRequire(import.meta.url);
  const main = require.resolve('better-sqlite3');
  const Sqlite: typeof BetterSqlite = require(main);
  // Naming the addon spares the package its search for it.
  const addon = path.join(main, '../../build/Release/better_sqlite3.node');
  return new Sqlite(file, { timeout, ...(fs.existsSync(addon) && { nativeBinding: addon }) });
}
