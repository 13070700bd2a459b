import path from 'node:path';
import { type RuleFormat, ruleFormat } from '../rules/rule-format.js';
import { parseSources } from './parse-cache.js';
import { type Settings, withValues } from './settings.js';
import { projectSources, type Source, userSources } from './sources.js';

export interface Config {
  settings: Settings;
  /** The file that set each setting, by dotted name. */
  origins: Record<string, string>;
  /** The project's filters, then the user's. */
  filters: RuleFormat[];
  /** Mistakes in the files, each as `file:line: key: cause`. */
  problems: string[];
  /** The project's files that are ignored until `cx filters trust`. */
  untrusted: string[];
}

/** The settings and filters in force in `cwd`. A mistake in a file is reported, never thrown. */
export async function loadConfig(cwd: string = currentDir()): Promise<Config> {
  const project = projectSources(cwd);
  // Hashing needs node:crypto, which takes several milliseconds to load.
  const untrusted: Source[] = project.length > 0 ? (await import('./trust.js')).untrusted(project) : [];
  const parsed = await parseSources([...project.filter((source) => !untrusted.includes(source)), ...userSources()]);
  const weakestFirst = parsed.toReversed();
  const origins = weakestFirst.flatMap(({ values, file }) => Object.keys(values).map((name) => [name, file]));
  const settings = withValues(Object.assign({}, ...weakestFirst.map(({ values }) => values)));
  // What the user keeps out of the logs stays out, whatever a project says.
  settings.exclude = parsed.flatMap(({ values }) => (Array.isArray(values.exclude) ? values.exclude : []));
  return {
    settings,
    origins: Object.fromEntries(origins),
    filters: parsed.flatMap(({ filters, file }) => filters.map((spec) => ruleFormat(spec, file))),
    problems: parsed.flatMap(({ problems }) => problems),
    untrusted: untrusted.map(({ file }) => file),
  };
}

/** What to tell the user before a command: at most a line for mistakes, and a line for trust. */
export function noticesOf({ problems, untrusted }: Config): string[] {
  const more = problems.length > 1 ? ` (and ${problems.length - 1} more: cx config)` : '';
  const names = untrusted.map((file) => path.relative(currentDir(), file)).join(', ');
  return [
    ...(problems[0] ? [`cx: ${problems[0]}${more}`] : []),
    ...(names ? [`cx: ignoring ${names} until the user runs \`cx filters trust\``] : []),
  ];
}

/** A command may be run in a directory that has been removed. */
export function currentDir(): string {
  try {
    return process.cwd();
  } catch {
    return '/';
  }
}
