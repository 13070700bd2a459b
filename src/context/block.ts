import type { ContextSettings } from '../config/settings.js';
import { asText } from './quote.js';
import type { GitContext } from './repository.js';
import { statusLines } from './status-lines.js';

/** A part that the settings leave out is absent. */
export interface ContextData {
  working_directory: string;
  session_id?: string;
  is_sub_session?: boolean;
  parent_session_id?: string;
  /** `null` where git failed before it could tell. */
  is_git_repo?: boolean | null;
  platform: string;
  os_version: string;
  /** Local time, such as `2026-01-09 14:23:45`. */
  date?: string;
  git?: GitContext;
}

const LONGEST_SUBJECT = 200;
/** The length of the whole block, unless the settings allow the status more than this. */
const MAX_BLOCK_LINES = 100;
const LEAST_STATUS_LINES = 20;

export function renderBlock(data: ContextData, settings: ContextSettings): string {
  const status = data.git?.status;
  return blockLines(data, status && statusLines(status, roomForStatus(data, settings), settings)).join('\n');
}

export function roomForStatus(data: ContextData, { git_status_max_lines: limit }: ContextSettings): number {
  if (limit === 0) return Number.POSITIVE_INFINITY;
  if (limit > MAX_BLOCK_LINES) return limit;
  return Math.min(limit, Math.max(LEAST_STATUS_LINES, MAX_BLOCK_LINES - blockLines(data, []).length));
}

function blockLines(data: ContextData, status: string[] | undefined): string[] {
  const env = fields([
    ['Working directory', data.working_directory],
    ['Session ID', data.session_id],
    ['Is sub-session', yesOrNo(data.is_sub_session)],
    ['Parent Session ID', data.parent_session_id],
    ['Is directory a git repo', yesOrNo(data.is_git_repo)],
    ['Platform', data.platform],
    ['OS Version', data.os_version],
    ["Today's date", data.date],
  ]);
  const git = data.git ? gitLines(data.git, data.working_directory, status) : [];
  return ['<system-reminder>', '<env>', ...env, '</env>', ...git, '</system-reminder>'];
}

function gitLines(git: GitContext, cwd: string, status: string[] | undefined): string[] {
  const head = fields([
    ['Repository root', status && git.root !== cwd ? git.root : undefined],
    ['Current branch', git.branch === null ? `(HEAD detached at ${git.detached_at})` : git.branch],
    ['Main branch', git.main_branch],
    ['In progress', git.rebasing ? `rebase of ${git.rebasing}` : git.operation],
  ]);
  const commits = git.commits?.map(({ hash, subject }) => `${hash} ${asText(shortSubject(subject))}`);
  const sections = [
    [...head, ...git.problems.map((problem) => `[${asText(problem)}]`)],
    status ? ['Status:', ...status] : [],
    commits ? ['Recent commits:', ...(commits.length > 0 ? commits : ['(no commits yet)'])] : [],
  ];
  return sections.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

function shortSubject(subject: string): string {
  const characters = [...subject.slice(0, 2 * LONGEST_SUBJECT + 1)];
  return characters.length > LONGEST_SUBJECT ? `${characters.slice(0, LONGEST_SUBJECT).join('')}…` : subject;
}

function fields(pairs: [string, string | undefined][]): string[] {
  return pairs.flatMap(([label, value]) => (value === undefined ? [] : `${label}: ${asText(value)}`));
}

function yesOrNo(value: boolean | null | undefined): string | undefined {
  if (value === undefined) return undefined;
  return value === null ? 'Unknown' : value ? 'Yes' : 'No';
}
