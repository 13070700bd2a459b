import { sentencesOf } from '../text/sentences.js';
import { type Account, MENTION, WORTH } from './account.js';
import { ASIDE, FAILING, HEADINGS, INDENT, NAMES_SEPARATOR, PREFIXES, STATE_NOTES, TO_DO } from './layout.js';
import { bindingWorth, type Speech } from './speech.js';

/** Takes an earlier summary of ours apart again, so that the next one continues it and does not quote it. */
export function readBack(summary: string, account: Account, speech: Speech): void {
  let heading = '';
  for (const block of summary.split(/\n(?! {2})/).slice(1)) {
    const line = block.replaceAll(`\n${INDENT}`, '\n');
    if (Object.values(HEADINGS).includes(line)) heading = line;
    else if (heading === HEADINGS.open && line.startsWith('- ')) readOpenItem(line, account);
    else if (heading && line.startsWith('- ')) readFile(line.slice(2), heading === HEADINGS.changed, account);
    else if (line.trim() !== '') readEntry(line, account, speech);
  }
}

function readEntry(line: string, account: Account, speech: Speech): void {
  if (line.startsWith(PREFIXES.user)) {
    const words = line.slice(PREFIXES.user.length);
    // These words were cut to size once, and are not cut again below the ceiling.
    const pieces = sentencesOf(words).map((text) => ({ text, worth: bindingWorth(text) ?? WORTH.request }));
    speech.keepQuestionFor(words);
    account.add('user', pieces);
  } else if (line.startsWith(PREFIXES.project)) {
    speech.projectRules(line.slice(PREFIXES.project.length));
  } else if (line.startsWith(PREFIXES.assistant)) {
    speech.assistant(line.slice(PREFIXES.assistant.length), true);
  } else if (line.startsWith(PREFIXES.step)) {
    const pieces = line.startsWith(ASIDE) ? [] : [{ text: line.slice(2), worth: account.aged(WORTH.command) }];
    account.mentionIn(line, account.add('step', pieces), MENTION.said);
  } else {
    speech.earlierSummary(line.replace(PREFIXES.earlier, ''), true);
  }
}

function readFile(line: string, isChanged: boolean, account: Account): void {
  const at = line.lastIndexOf(NAMES_SEPARATOR);
  const names = at < 0 ? [] : line.slice(at + NAMES_SEPARATOR.length).split(', ');
  const hasNames = at >= 0 && names.every((name) => /^[\w.-]+$/.test(name));
  const head = hasNames ? line.slice(0, at) : line;
  const state = (['deleted', 'refused', 'unsure'] as const).find((noted) => head.endsWith(STATE_NOTES[noted]));
  const file = account.file(state ? head.slice(0, -STATE_NOTES[state].length) : head);
  if (isChanged) file.state = state ?? 'changed';
  if (hasNames) account.mention(names, file, isChanged ? MENTION.written : MENTION.read);
}

function readOpenItem(line: string, account: Account): void {
  if (line.startsWith(TO_DO)) account.plan.push(line.slice(TO_DO.length));
  if (line.startsWith(FAILING))
    account.failing.push({ command: line.slice(FAILING.length + 1, -1), at: account.entries.length });
}
