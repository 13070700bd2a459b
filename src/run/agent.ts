import type { Size } from '../store/records.js';
import { statusOf } from './proc.js';

export type AgentName = 'claude' | 'codex' | 'gemini' | 'opencode';

/** How much of a command's output a client shows its model, in characters. */
const LIMITS: Record<AgentName, { success: number; failure: number }> = {
  claude: { success: 30_000, failure: 10_000 },
  codex: { success: 40_000, failure: 40_000 },
  gemini: { success: 40_000, failure: 40_000 },
  opencode: { success: 50_000, failure: 50_000 },
};
/** Left for the client's own words, such as `Exit code 1`, and for a notice of cx. */
const MARGIN = 400;

/** Who started cx. `agent` is missing for a person, and for a client that cx does not know. */
export interface Caller {
  agent?: AgentName;
  session: string;
}

/** Claude Code is asked last: other clients are often started from it, and it seldom from them. */
export function callerOf(env: NodeJS.ProcessEnv = process.env): Caller {
  const found = (agent: AgentName, session = ''): Caller => ({ agent, session: env.CX_SESSION_ID || session });
  if (env.CODEX_THREAD_ID || env.CODEX_VERSION) return found('codex', env.CODEX_THREAD_ID);
  if (env.GEMINI_CLI) return found('gemini', env.GEMINI_SESSION_ID);
  if (env.OPENCODE) return found('opencode', env.OPENCODE_PID);
  if (env.CLAUDECODE) return found('claude', env.CLAUDE_CODE_SESSION_ID);
  return { session: env.CX_SESSION_ID || env.CLAUDE_CODE_SESSION_ID || '' };
}

/** Tells one caller's logs from another's. */
export function callerKey({ agent, session }: Caller): string {
  return session || (agent ? `agent:${agent}` : `tty:${statusOf(process.pid)?.session ?? ''}`);
}

export function limitOf(agent: AgentName | undefined, failed: boolean): number {
  return agent ? LIMITS[agent][failed ? 'failure' : 'success'] : Number.POSITIVE_INFINITY;
}

/** `max_chars`, or less where the agent would cut sooner. */
export function budgetOf(agent: AgentName | undefined, failed: boolean, maxChars: number): number {
  return Math.min(maxChars, limitOf(agent, failed) - MARGIN);
}

/** The part of an output that reaches the model, when at most `limit` characters do. */
export function withinLimit(size: Size, limit: number): Size {
  if (size.chars <= limit) return size;
  return { chars: Math.round(limit), tokens: Math.round((size.tokens * limit) / size.chars) };
}
