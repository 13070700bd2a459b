import { foldCodeBlocks } from './code-blocks.js';
import { isAnnouncement, isDecision, isFiller, isFinding, pleasantryOf } from './cues.js';
import { sentencesOf } from './sentences.js';

const HEADING = /^#{1,6} (.*)/gm;
const MARKUP = /\*\*|^[-*_=|: ]{3,}$/gm;
const LEAD_IN = /[:：]$/;
const SHORT_ANNOUNCEMENT = 80;
const LONGEST_LEAD_IN = 200;

/**
 * What a model's message says, in pieces that can each stand alone: a heading or a lead-in stays with what follows it.
 * Chatter is left out, as is the bare announcement of a call, unless the message `isClosing` and no call follows.
 */
export function statementsOf(text: string, isClosing: boolean): string[] {
  const plain = foldCodeBlocks(text)
    .replace(MARKUP, '')
    .replace(HEADING, (_, title: string) => (/[:：.!?。]$/.test(title) ? title : `${title}:`))
    .replace(/\n\s+/g, '\n');
  const statements: string[] = [];
  let leadIn = '';
  for (const sentence of sentencesOf(plain)) {
    const words = sentence.trim();
    if (isChatter(words)) continue;
    if (LEAD_IN.test(words) && !isAnnouncement(words) && leadIn.length < LONGEST_LEAD_IN) leadIn += sentence;
    else {
      statements.push(leadIn + sentence);
      leadIn = '';
    }
  }
  return [...statements, leadIn].filter((statement) => statement !== '' && (isClosing || !onlyAnnounces(statement)));
}

function isChatter(words: string): boolean {
  return !/[\p{L}\p{N}]/u.test(words) || pleasantryOf(words) !== undefined || isFiller(words);
}

function onlyAnnounces(statement: string): boolean {
  return (
    statement.length <= SHORT_ANNOUNCEMENT &&
    isAnnouncement(statement) &&
    !isFinding(statement) &&
    !isDecision(statement)
  );
}
