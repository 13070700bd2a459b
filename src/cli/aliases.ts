import { Argument, type Command } from 'commander';
import { coveredPrograms } from '../agents/shell/programs.js';
import { ALIAS_SHELLS, aliasesScript } from '../agents/shell/scripts.js';
import { loadConfig } from '../config/load.js';
import { examples, print } from './print.js';

export function registerAliases(program: Command): void {
  program
    .command('aliases')
    .description("print functions for a shell's start-up file, which call cx when an agent reads")
    .addArgument(new Argument('<shell>').choices(ALIAS_SHELLS))
    .option('--terminal', 'also when you read, at a terminal')
    .addHelpText(
      'after',
      examples(['eval "$(cx aliases bash)"', 'in ~/.bashrc'], ['cx aliases fish | source', 'in config.fish']),
    )
    .action(async (shell: (typeof ALIAS_SHELLS)[number], { terminal }: { terminal?: boolean }) => {
      const { filters } = await loadConfig();
      print(aliasesScript(shell, coveredPrograms(filters), terminal ?? false).trimEnd());
    });
}
