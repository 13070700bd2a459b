import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type BetterSqlite from 'better-sqlite3';
import { codeOf } from '../errors.js';

export type Database = BetterSqlite.Database;

/** Opens a database. Throws if better-sqlite3 is not installed, or was compiled for another version of Node. */
export function openSqlite(file: string, timeout: number): Database {
  try {
    return open(file, timeout);
  } catch (cause) {
    if (codeOf(cause) === 'MODULE_NOT_FOUND') throw new Error('better-sqlite3 is not installed', { cause });
    if (codeOf(cause) !== 'ERR_DLOPEN_FAILED') throw cause;
    throw new Error(`SQLite was not built for Node ${process.version}: run \`npm rebuild -g better-sqlite3\``, {
      cause,
    });
  }
}

function open(file: string, timeout: number): Database {
  const require = createRequire(import.meta.url);
  const main = require.resolve('better-sqlite3');
  const Sqlite: typeof BetterSqlite = require(main);
  // Naming the addon spares the package its search for it.
  const addon = path.join(main, '../../build/Release/better_sqlite3.node');
  return new Sqlite(file, { timeout, ...(fs.existsSync(addon) && { nativeBinding: addon }) });
}
