import path from 'node:path';
import { configDir, homeDir, stateDir } from '../config/paths.js';

/** What `cx init` and `cx shims` generate lies beside the settings, where a sandboxed command cannot write. */
export function supportFile(...parts: string[]): string {
  return path.join(configDir(), 'agents', ...parts);
}

export function shimsDir(): string {
  return path.join(configDir(), 'shims');
}

export function sessionsDir(state: string = stateDir()): string {
  return path.join(state, 'sessions');
}

export function claudeDir(): string {
  return path.resolve(process.env.CLAUDE_CONFIG_DIR || path.join(homeDir(), '.claude'));
}

export function codexDir(): string {
  return path.resolve(process.env.CODEX_HOME || path.join(homeDir(), '.codex'));
}

export function geminiHome(): string {
  return path.resolve(process.env.GEMINI_CLI_HOME || homeDir());
}

export function openCodeDir(): string {
  return path.resolve(process.env.XDG_CONFIG_HOME || path.join(homeDir(), '.config'), 'opencode');
}

/** `~/…` for a path in the home folder. It reads well, and means the same to everyone who shares a project. */
export function withTilde(file: string): string {
  const home = path.join(homeDir(), '/');
  return home !== '/' && file.startsWith(home) ? `~/${file.slice(home.length)}` : file;
}

/** A folder and those above it, nearest first. */
export function upwardFrom(dir: string): string[] {
  return dir === path.dirname(dir) ? [dir] : [dir, ...upwardFrom(path.dirname(dir))];
}
