import Sqlite from 'better-sqlite3';
import { loadAddon } from './sqlite-addon.js';

export type Database = Sqlite.Database;

let addon: object | undefined;

/**
 * Opens a database. Throws if better-sqlite3 is not installed, or was compiled for another version of Node. Its
 * JavaScript is in the bundle, as loading it from its 14 files takes 5 ms. So its version is pinned to fit the addon's.
 */
export function openSqlite(file: string, timeout: number): Database {
  addon ??= loadAddon();
  // It also takes a loaded addon, which its types leave out.
  return new Sqlite(file, { timeout, nativeBinding: addon as unknown as string });
}
