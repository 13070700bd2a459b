import { oneLine } from '../text/clip.js';
import { foldCodeBlocks } from '../text/code-blocks.js';
import { isAnnouncement, isDecision, isFinding, isOpenItem, isPreference, isRule, pleasantryOf } from '../text/cues.js';
import { isProse, sentencesOf } from '../text/sentences.js';
import { type Account, MENTION, type Piece, WORTH } from './account.js';

/** A request of up to this many characters is kept word for word. Of a longer one, its start, end and rules are. */
const WHOLE_REQUEST = 1200;
const REQUEST_START = 500;
const REQUEST_END = 250;
const MAX_VARIANTS = 30;
const MARKUP = /\*\*|^#{1,6} |^[-*_=|: ]{3,}$/gm;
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
    const pieces =
      oneLine(words).length <= WHOLE_REQUEST ? this.wholeRequest(words, worth) : this.longRequest(words, worth);
    this.account.mentionIn(words, this.account.add('user', pieces), MENTION.said);
  }

  /** `isClosing` is set where the model handed the turn back, which is where it reports. */
  assistant(text: string, isClosing: boolean): void {
    const sentences = sentencesOf(foldCodeBlocks(text).replace(MARKUP, '').replace(/\n\s+/g, '\n')).filter(
      isSubstantial,
    );
    const pieces = sentences.map((sentence, index) => {
      const piece = { text: sentence, worth: this.worthOfRemark(sentence, index, isClosing) };
      this.supersede(`assistant ${sentence.trim()}`, [piece], 0);
      return piece;
    });
    this.account.mentionIn(text, this.account.add('assistant', pieces), MENTION.said);
  }

  /** An agent's own summary is all that is left of what came before it. */
  earlierSummary(text: string): void {
    const pieces = sentencesOf(foldCodeBlocks(text)).map((sentence) => ({
      text: sentence,
      worth: bindingWorth(sentence) ?? WORTH.request,
    }));
    this.account.mentionIn(text, this.account.add('earlier', pieces), MENTION.said);
  }

  /** "Yes" to a question is a decision, and means nothing without the question. */
  private assent(words: string): void {
    const previous = this.account.entries.at(-1);
    const question = previous?.kind === 'assistant' ? previous.pieces.at(-1) : undefined;
    const isAnswer = question !== undefined && /[?？]$/.test(question.text.trimEnd());
    if (isAnswer) question.worth = WORTH.decision;
    this.account.add('user', [{ text: words, worth: isAnswer ? WORTH.decision : this.account.aged(WORTH.command) }]);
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
      const piece = { text: sentence, worth: this.worthInLongText(sentence, start, isEdge ? worth : 0) };
      start += sentence.length;
      const key = `user ${sentence.trim()}`;
      piece.worth = Math.max(piece.worth, this.said.get(key)?.[0]?.worth ?? 0);
      this.supersede(key, [piece], 0);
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
    return this.account.aged((isClosing ? WORTH.conclusion : WORTH.remark) / (1 + index / 2));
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

function isSubstantial(sentence: string): boolean {
  return /[\p{L}\p{N}]/u.test(sentence) && !pleasantryOf(sentence.trim());
}
