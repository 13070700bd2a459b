import type { Command } from 'commander';
import { loadConfig } from '../config/load.js';
import { configDir, stateDir } from '../config/paths.js';
import { flatten } from '../config/settings.js';
import { examples, print, table, warn } from './print.js';

export function registerConfig(program: Command): void {
  program
    .command('config')
    .description('show the settings in force, and where each comes from')
    .addHelpText(
      'after',
      examples(['cx config', 'every setting'], ['cx config | grep -v default', 'what you have changed']),
    )
    .action(async () => {
      const { settings, origins, problems, untrusted } = await loadConfig();
      const rows = Object.entries(flatten(settings)).map(([name, value]) => [
        `${name}: ${JSON.stringify(value)}`,
        `# ${origins[name] ?? 'default'}`,
      ]);
      print(`# Your settings: ${configDir()}/config.yaml`, `# Logs and statistics: ${stateDir()}`, ...table(rows));
      for (const file of untrusted) warn(`${file} is ignored until you run \`cx filters trust\``);
      for (const problem of problems) warn(problem);
      if (problems.length > 0) process.exitCode = 1;
    });
}
