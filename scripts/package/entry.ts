// What the single executable starts with, in place of `shims/launcher.sh` and `src/loader.ts`.

// Node puts the name as it was typed here. Hooks, shims and the sender of statistics need the file.
process.argv[1] = process.execPath;
void import('../../src/main.js');
