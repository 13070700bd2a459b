import type { StatusContext } from './status-context.js';

/**
 * Changes whenever the block would read differently, apart from the clock. It is FNV-1a, because loading
 * `node:crypto` would slow every prompt.
 */
export function fingerprintOf({ text }: StatusContext): string {
  const state = text.replace(/^Today's date: .*\n/m, '');
  let hash = 0x811c9dc5;
  for (let index = 0; index < state.length; index++) hash = Math.imul(hash ^ state.charCodeAt(index), 0x01000193);
  return `${state.length}-${(hash >>> 0).toString(16)}`;
}
