import { homedir, tmpdir } from 'node:os';
import path from 'node:path';

/** The folder of the user's `config.yaml` and `filters.yaml`. */
export function configDir(): string {
  return ownDir('XDG_CONFIG_HOME', '.config');
}

/** The folder of raw logs, statistics and caches. */
export function stateDir(): string {
  return ownDir('XDG_STATE_HOME', '.local/state');
}

/** Takes the place of `stateDir` where that cannot be written, as in agents' sandboxes. */
export function fallbackStateDir(temporary: string = tmpdir()): string {
  return path.join(temporary, `cx-${process.getuid?.() ?? 'user'}`);
}

/** A path in the user's settings. A relative one is taken from their folder, not from wherever a command runs. */
export function usersPath(setting: string): string {
  return path.resolve(
    configDir(),
    setting.replace(/^~(?=\/)/, () => homeDir()),
  );
}

export function homeDir(): string {
  try {
    return homedir();
  } catch {
    // No HOME and no passwd entry, as in some containers.
    return '/nonexistent';
  }
}

function ownDir(variable: string, underHome: string): string {
  const { CX_HOME: own, [variable]: base } = process.env;
  if (own) return path.resolve(own);
  // The XDG specification says to ignore a relative path.
  return path.join(base && path.isAbsolute(base) ? base : path.join(homeDir(), underHome), 'cx');
}
