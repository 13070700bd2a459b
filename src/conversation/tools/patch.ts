// *** Begin Patch
// *** Update File: src/api.py
// *** Move to: src/routes.py
// @@ def get_user():
import type { Action, Change } from './action.js';

const FILE_HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/gm;
const VERBS: Record<string, Change> = { 'Add File': 'Wrote', 'Delete File': 'Deleted', 'Move to': 'Wrote' };

export function isPatch(text: string): boolean {
  return text.includes('*** Begin Patch\n');
}

/** The changes in a patch of the `apply_patch` tool, which Codex and OpenCode use. */
export function patchActions(patch: string): Action[] {
  const headers = [...patch.matchAll(FILE_HEADER)];
  return headers.map(({ index, 0: header, 1: kind = '', 2: path = '' }, position) => {
    const next = headers[position + 1];
    const code = patch.slice(index + header.length, next?.index).replace(/^[+ -]/gm, '');
    const verb = next?.[1] === 'Move to' ? 'Deleted' : (VERBS[kind] ?? 'Edited');
    return { kind: 'change', verb, path: path.trim(), code };
  });
}
