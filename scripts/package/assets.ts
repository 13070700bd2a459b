export const ADDON_ASSET = 'better_sqlite3.node';
