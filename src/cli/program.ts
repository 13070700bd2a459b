import { Command } from 'commander';
import { InputError } from '../errors.js';
import { registerCompress } from './compress.js';

/** Each adds one sub-command. Its name must also be in `SUBCOMMANDS`, which decides without loading commander. */
const REGISTRARS: ((program: Command) => void)[] = [registerCompress];

export async function runProgram(args: string[]): Promise<void> {
  const program = new Command('cx');
  for (const register of REGISTRARS) register(program);
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    process.stderr.write(`cx: ${error.message}\n`);
    process.exitCode = 1;
  }
}
