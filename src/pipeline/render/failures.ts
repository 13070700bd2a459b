import type { Failure } from '../../formats/items.js';
import { isLibraryFrame } from '../../formats/shared/frames.js';
import { urgencyOf } from '../../formats/shared/signals.js';
import type { Placed } from '../collect.js';
import { type Block, blockOf, charsOf, groupBy } from './piece.js';

const BRIEF_MESSAGE_LINES = 4;
const MIN_REPEAT_CHARS = 100;
const MIN_TO_SHARE_PLACE = 4;
const BRIEF_LINE_CHARS = 300;

/**
 *     ✗ test_split at tests/test_money.py:8
 *     assert 999 == 1000
 *     > assert sum(shares) == 1000
 *
 * Failures with one cause are listed together, above that cause.
 */
export function failureBlocks(failures: Placed<Failure>[]): Block[] {
  const groups = groupBy(failures, ({ item, scope, stream }) =>
    [stream, scope, item.message?.length ? '' : item.name, ...(item.message ?? []), ...detailOf(item)].join('\n'),
  );
  let previousDetail = '';
  const tell = messageTeller();
  return groups.map((group) => {
    const [first] = group;
    const items = withoutRepeats(group.map(({ item }) => item));
    const headings = groupBy(items, ({ place, name }) => place ?? name).flatMap(headingsOf);
    const message = tell(first);
    // The cases of one parametrised test fail on the same line.
    const detail = detailOf(first.item);
    const key = [first.item.place, ...detail].join('\n');
    const newDetail = key === previousDetail ? [] : detail;
    previousDetail = key;
    const rest = [...newDetail, ...outputOf(items)];
    const alarms = [...message.slice(BRIEF_MESSAGE_LINES), ...rest].filter((line) => urgencyOf(line) === 3);
    const brief = [...message.slice(0, BRIEF_MESSAGE_LINES), ...alarms.slice(0, 3)].map(briefLine);
    return blockOf(first, [[...headings, ...message, ...rest], [...headings, ...brief], headings]);
  });
}

/** Drops each mention of a failure that is also there in full, or was mentioned before. */
export function withoutSpentMentions(all: Placed[]): Placed[] {
  const items = withoutEchoes(all);
  const nameOf = ({ item, tool }: Placed): string => (item.kind === 'failure' ? `${tool}\n${item.name}` : '');
  const idOf = (placed: Placed): string =>
    placed.item.kind === 'failure' && placed.item.id ? `${placed.tool}\n${placed.item.id}` : nameOf(placed);
  const isMention = ({ item }: Placed): boolean => item.kind === 'failure' && item.mention === true;
  const inFull = new Set(items.filter((placed) => !isMention(placed)).map(idOf));
  // Of several mentions, the last is a summary's, which says more than a progress line.
  const lastMentions = new Map(items.filter(isMention).map((placed) => [nameOf(placed), placed]));
  const mentions = new Map(groupBy([...lastMentions.values()], idOf).map((same) => [idOf(same[0]), same]));
  return items.flatMap((placed) => {
    if (!isMention(placed)) return [renamed(placed, mentions.get(idOf(placed)) ?? [])];
    return !inFull.has(idOf(placed)) && lastMentions.get(nameOf(placed)) === placed ? [placed] : [];
  });
}

/** Gives each failure's message, but a long message or diff only the first time. */
function messageTeller(): (failure: Placed<Failure>) => string[] {
  const toldBy = new Map<string, Failure>();
  let previous: Failure | undefined;
  return ({ item, stream, scope }) => {
    const { message = [] } = item;
    for (const ownLines of [0, 1]) {
      const shared = message.slice(ownLines);
      if (charsOf(shared) <= MIN_REPEAT_CHARS) continue;
      const key = [stream, scope, ...shared].join('\n');
      const teller = toldBy.get(key);
      if (!teller) {
        toldBy.set(key, item);
        continue;
      }
      const reference = `(the same ${ownLines ? 'details' : 'error'} as ${teller === previous ? 'above' : teller.name})`;
      if (2 * reference.length > charsOf(shared)) continue;
      previous = ownLines === 0 && teller === previous ? teller : item;
      return [...message.slice(0, ownLines), reference];
    }
    previous = item;
    return message;
  };
}

function withoutEchoes(items: Placed[]): Placed[] {
  const failures = items.flatMap(({ item }) => (item.kind === 'failure' ? [item] : []));
  if (!failures.some(({ echo }) => echo)) return items;
  const told = new Set(failures.flatMap(({ message = [], detail = [] }) => [...message, ...detail].map(trimmed)));
  return items.flatMap((placed): Placed[] => {
    if (placed.item.kind !== 'failure' || !placed.item.echo) return [placed];
    const news = placed.item.echo.filter((line) => line.trim() !== '' && !told.has(trimmed(line)));
    return news.length > 0 ? [{ ...placed, item: { kind: 'section', forms: [news] } }] : [];
  });
}

function trimmed(line: string): string {
  return line.trim();
}

/** Where tests in several files share a name, it is not known which mention is whose. */
function renamed(placed: Placed, [mention, rival]: Placed[]): Placed {
  const { item } = placed;
  if (rival || item.kind !== 'failure' || mention?.item.kind !== 'failure' || !mention.item.renames) return placed;
  const { name } = mention.item;
  return { ...placed, item: { ...item, name: item.name.replace(item.id ?? item.name, () => name) } };
}

/** Some runners print each failure twice: as it happens, and at the end, where they may add its place. */
function withoutRepeats(items: Failure[]): Failure[] {
  const placed = new Set(items.filter(({ place }) => place).map(({ name }) => name));
  const telling = items.filter(({ name, place, output }) => place || output?.length || !placed.has(name));
  return groupBy(telling, (item) => [headingOf(item), ...(item.output ?? [])].join('\n')).map(([first]) => first);
}

function headingsOf(samePlace: [Failure, ...Failure[]]): string[] {
  const [{ place }] = samePlace;
  if (!place || samePlace.length < MIN_TO_SHARE_PLACE) return samePlace.map(headingOf);
  return [`✗ ${samePlace.length} failures at ${place}`, ...samePlace.map(({ name }) => `  ${name}`)];
}

function headingOf({ name, place }: Failure): string {
  return place ? `✗ ${name} at ${place}` : `✗ ${name}`;
}

function detailOf({ detail = [] }: Failure): string[] {
  return detail.filter((line) => !isLibraryFrame(line));
}

function outputOf(items: Failure[]): string[] {
  const printing = items.filter((item) => item.output?.length);
  const outputs = groupBy(printing, (item) => item.output?.join('\n') ?? '');
  return outputs.flatMap((same) => {
    const whose = same.length === items.length ? '' : ` by ${same.map((item) => item.name).join(', ')}`;
    return [`printed${whose}:`, ...(same[0].output ?? [])];
  });
}

function briefLine(line: string): string {
  return line.length > BRIEF_LINE_CHARS ? `${line.slice(0, BRIEF_LINE_CHARS)}…` : line;
}
