import type { Command } from '../format.js';

/** Is one of `flags` there, alone or as `--flag=value`? */
export function hasFlag({ args }: Command, ...flags: string[]): boolean {
  return args.some((arg) => flags.some((flag) => arg === flag || arg.startsWith(`${flag}=`)));
}

/** Is one of `letters` among the one-letter flags, alone or in a cluster such as `-rn`? */
export function hasLetter({ args }: Command, letters: string): boolean {
  return args.some((arg) => [...(/^-([A-Za-z0-9]+)$/.exec(arg)?.[1] ?? '')].some((letter) => letters.includes(letter)));
}

/** The value of the last of `flags`, given as `--flag value`, `--flag=value` or `-fvalue`. */
export function flagValue({ args }: Command, ...flags: string[]): string | undefined {
  let value: string | undefined;
  for (const [index, arg] of args.entries()) {
    for (const flag of flags) {
      if (arg === flag) value = args[index + 1];
      else if (arg.startsWith(`${flag}=`)) value = arg.slice(flag.length + 1);
      else if (flag.length === 2 && arg.startsWith(flag)) value = arg.slice(2);
    }
  }
  return value;
}

/** The arguments that are not flags. `valued` names the flags that take the next argument. */
export function operands({ args }: Command, valued: string[] = []): string[] {
  return args.filter((arg, index) => !arg.startsWith('-') && !valued.includes(args[index - 1] ?? ''));
}

export function subcommand(command: Command, valued: string[] = []): string {
  return operands(command, valued)[0] ?? '';
}
