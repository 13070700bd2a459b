/** Folders of dependencies, caches and build products. Untracked files in them are counted, never listed. */
const BULK_FOLDERS = new Set(
  'node_modules .npm .yarn .pnpm-store .venv venv __pycache__ .pytest_cache .mypy_cache .ruff_cache build dist out target bin obj .git'.split(
    ' ',
  ),
);
const LOCKFILE =
  /^(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb|go\.sum|packages\.lock\.json|Package\.resolved|\.terraform\.lock\.hcl|.+\.lock|.+\.lockfile)$/;
const MINIFIED = /\.(?:min\.js|min\.css|map)$/;

export type PathTier =
  /** `group` is the folder or pattern that matched, and `root` the path up to and with it. */
  | { tier: 1; group: string; root: string }
  | { tier: 2; group: 'lockfiles' | 'editor files' | 'logs and coverage' | 'minified files and maps' }
  | { tier: 3 };

/** Sorts a path by how much a reader cares for it. Names match whole parts of the path, at any depth. */
export function tierOf(path: string): PathTier {
  const parts = path.split('/');
  // A file may be called `build` or `bin`; git prints a folder with a final slash, which leaves the name empty.
  const name = parts.pop() ?? '';
  const bulk = parts.findIndex((part) => BULK_FOLDERS.has(part));
  if (bulk >= 0) return { tier: 1, group: parts[bulk] ?? '', root: `${parts.slice(0, bulk + 1).join('/')}/` };
  if (name.endsWith('.pyc')) return { tier: 1, group: '*.pyc', root: '*.pyc' };
  if (isLockfile(name)) return { tier: 2, group: 'lockfiles' };
  if (name.endsWith('.swp') || parts.includes('.idea') || parts.includes('.vscode')) {
    return { tier: 2, group: 'editor files' };
  }
  if (name.endsWith('.log') || parts.includes('logs') || parts.includes('coverage')) {
    return { tier: 2, group: 'logs and coverage' };
  }
  return isMinified(name) ? { tier: 2, group: 'minified files and maps' } : { tier: 3 };
}

export function isLockfile(path: string): boolean {
  return LOCKFILE.test(path.slice(path.lastIndexOf('/') + 1));
}

export function isMinified(path: string): boolean {
  return MINIFIED.test(path);
}
