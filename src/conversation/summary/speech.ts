import { oneLine } from '../text/clip.js';
import { foldCodeBlocks } from '../text/code-blocks.js';
import { isAnnouncement, isDecision, isFinding, isOpenItem, isPreference, isRule, pleasantryOf } from '../text/cues.js';
import { isProse, sentencesOf } from '../text/sentences.js';
import { statementsOf } from '../text/statements.js';
import { type Account, type Entry, MENTION, type Piece, WORTH } from './account.js';

/** A request of up to this many characters is kept word for word. Of a longer one, its start, end and rules are. */
const WHOLE_REQUEST = 1200;
const REQUEST_START = 500;
const REQUEST_END = 250;
const LIST_ITEM = /^(?:[-*•] |\d{1,2}[.)、])/;
const MAX_VARIANTS = 30;
/** A reply of up to this many characters may mean nothing without the question before it. */
const SHORT_REPLY = 80;
/** Lines of a pasted log or program, which are full of words like "must" and "required". */
const PASTED =
  /^\s*(?:\w{0,40}(?:Error|Exception|Warning)\b|error[:[]|warning:|at |npm |[>$#+]|\/[/*]|\[?\d{2,4}[-:]\d\d)|[{};]\s*$/;

/** Adds what people and models said to an account. Of words said twice, the later stay, since order can matter. */
export class Speech {
  private readonly said = new Map<string, Piece[]>();
  private readonly shapes = new Map<string, Set<string>>();
  private hasRequest = false;

  constructor(private readonly account: Account) {}

  user(words: string): void {
    const pleasantry = pleasantryOf(words);
    if (words === '' || pleasantry === 'courtesy') return;
    if (pleasantry) {
      this.assent(words);
      return;
    }
    // The first request usually states the task.
    const worth = WORTH.request + (this.hasRequest ? this.account.progress : 2);
    this.hasRequest = true;
    this.keepQuestionFor(words);
    const pieces =
      oneLine(words).length <= WHOLE_REQUEST ? this.wholeRequest(words, worth) : this.longRequest(words, worth);
    this.account.mentionIn(words, this.account.add('user', pieces), MENTION.said);
  }

  /** `isClosing` is set where the model handed the turn back, which is where it reports. No sentence is worth under `least`. */
  assistant(text: string, isClosing: boolean, least = 0): void {
    let before = Number.POSITIVE_INFINITY;
    const pieces = statementsOf(text, isClosing).map((sentence, index) => {
      const own = Math.max(this.worthOfRemark(sentence, index, isClosing), this.account.aged(least));
      // An item of a list makes no sense without the list's start.
      before = LIST_ITEM.test(sentence) && own < WORTH.decision ? Math.min(own, before) : own;
      return this.restated('assistant', sentence, before);
    });
    this.account.mentionIn(text, this.account.add('assistant', pieces), MENTION.said);
  }

  /** An agent's own summary matters most where it is all that is left of what came before it. */
  earlierSummary(text: string, isAllThatIsLeft = !this.hasRequest): void {
    this.addDocument('earlier', text, isAllThatIsLeft ? WORTH.request : this.account.aged(WORTH.conclusion));
  }

  projectRules(text: string): void {
    this.addDocument('project', text, WORTH.request);
  }

  /** Says whether `reply` answers a question. */
  keepQuestionFor(reply: string): boolean {
    const previous = this.account.entries.at(-1);
    const question = previous?.kind === 'assistant' ? previous.pieces.at(-1) : undefined;
    if (!question || reply.length > SHORT_REPLY || !/[?？]$/.test(question.text.trimEnd())) return false;
    question.worth = Math.max(question.worth, WORTH.decision);
    return true;
  }

  /** "Yes" to a question is a decision. "OK" to chatter would read as a second answer to what came before that. */
  private assent(words: string): void {
    const [asked, reply] = this.account.entries.slice(-2);
    const answer = asked?.kind === 'user' && reply?.pieces.length === 0 ? asked.pieces[0]?.text : undefined;
    if (answer && !pleasantryOf(answer)) return;
    const worth = this.keepQuestionFor(words) ? WORTH.decision : this.account.aged(WORTH.command);
    this.account.add('user', [{ text: words, worth }]);
  }

  private addDocument(kind: 'earlier' | 'project', text: string, worth: number): void {
    const pieces = sentencesOf(foldCodeBlocks(text)).map((sentence) =>
      this.restated(kind, sentence, bindingWorth(sentence) ?? worth),
    );
    this.account.mentionIn(text, this.account.add(kind, pieces), MENTION.said);
  }

  private wholeRequest(words: string, worth: number): Piece[] {
    const pieces = sentencesOf(words).map((text) => ({ text, worth: bindingWorth(text) ?? worth }));
    this.supersede(`request ${words}`, pieces, words.length < 80 ? WORTH.remark : 0);
    return pieces;
  }

  private longRequest(words: string, worth: number): Piece[] {
    // Text copied from a terminal is padded to its width.
    const text = foldCodeBlocks(words, (line) => isProse(line) && bindingWorth(line) === WORTH.rule).replace(
      / {9,}/g,
      ' ',
    );
    let start = 0;
    return sentencesOf(text).map((sentence) => {
      const isEdge = start < REQUEST_START || text.length - start - sentence.length < REQUEST_END;
      const piece = this.restated('user', sentence, this.worthInLongText(sentence, start, isEdge ? worth : 0));
      start += sentence.length;
      return piece;
    });
  }

  /** A pasted document is full of wishes that are not the user's, so here they stay within the usual budget. */
  private worthInLongText(sentence: string, start: number, least: number): number {
    const binding = bindingWorth(sentence);
    if (binding === WORTH.rule && !this.isBoilerplate(sentence)) return binding;
    const plain = isProse(sentence) ? WORTH.answer / (1 + start / 4000) : WORTH.remark;
    return Math.max(least, binding ? WORTH.decision / 2 : this.account.aged(plain));
  }

  /** A sentence that keeps coming back with other numbers was printed by a program. */
  private isBoilerplate(sentence: string): boolean {
    const shape = sentence.trim().replace(/\d+/g, '0');
    const variants = (this.shapes.get(shape) ?? new Set()).add(sentence.trim());
    this.shapes.set(shape, variants);
    return variants.size > MAX_VARIANTS;
  }

  private worthOfRemark(sentence: string, index: number, isClosing: boolean): number {
    if (isDecision(sentence) || /\bTODO\b/.test(sentence)) return WORTH.decision + this.account.progress;
    if (isFinding(sentence) || isOpenItem(sentence)) return this.account.aged(WORTH.finding);
    if (isAnnouncement(sentence) || /^.{0,40}[:：]\s*$/.test(sentence)) return this.account.aged(WORTH.detail);
    const worth = (isClosing ? WORTH.conclusion : WORTH.remark) / (1 + index / 2);
    // A sentence that names code or gives a figure says more than one that does neither.
    return this.account.aged(/`|\D\d/.test(sentence) ? worth * 1.5 : worth);
  }

  /** A piece that takes the place, and at least the worth, of the same sentence said earlier. */
  private restated(speaker: Entry['kind'], text: string, worth: number): Piece {
    const key = `${speaker} ${text.trim()}`;
    const piece = { text, worth: Math.max(worth, this.said.get(key)?.[0]?.worth ?? 0) };
    this.supersede(key, [piece], 0);
    return piece;
  }

  private supersede(key: string, pieces: Piece[], worthLeft: number): void {
    for (const piece of this.said.get(key) ?? []) piece.worth = worthLeft;
    this.said.set(key, pieces);
  }
}

/** The worth of a sentence of the user's that binds the work, if it does. */
export function bindingWorth(sentence: string): number | undefined {
  if (PASTED.test(sentence.trim())) return undefined;
  if (isRule(sentence) || isDecision(sentence)) return WORTH.rule;
  return isPreference(sentence) ? WORTH.preference : undefined;
}
