import type { StoredLine } from './line-store.js';
import { withoutNames } from './template.js';

const MAX_USUAL_VALUES = 8;
const MAX_STATUSES = 30;
const STATUS = /^[1-5]\d\d$/;
/** A value this common is the rule, and any other an exception. */
const RULE_SHARE = 0.6;
const RARE_SHARE = 0.05;
const MAX_OF_ONE_VALUE = 10;
/** An outlier is this many times the number that nineteen in twenty stay under. */
const OUTLIER_FACTOR = 10;
const MAX_OUTLIERS = 5;
const MAX_PLACES = 40;
const TIME = /\d{4}-\d\d-\d\dT?|\d\d:\d\d:\d\d/g;

/** Of lines that are alike, those that stand out: the one `500` among `200`s, or 48211 ms where the rest take 50. */
export function oddOnesOf(group: StoredLine[]): Set<StoredLine> {
  const rows = group.map(({ text }) => valuesOf(text));
  const places = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const odd = Array.from({ length: places }, (_, place) => {
    const column = rows.map((row) => row[place] ?? '');
    return rareValues(column) ?? outliers(column);
  });
  return new Set(odd.flat().flatMap((index) => group[index] ?? []));
}

function valuesOf(text: string): string[] {
  const words = withoutNames(text.replace(TIME, '')).match(/\d{1,20}\.\d+[a-z]*(?![.\w])|\w+/g) ?? [];
  return words.filter((word) => /\d/.test(word)).slice(0, MAX_PLACES);
}

/** Gives nothing for a place that takes many values. */
function rareValues(column: string[]): number[] | undefined {
  const indices = new Map<string, number[]>();
  for (const [index, value] of column.entries()) {
    if (!indices.get(value)?.push(index)) indices.set(value, [index]);
    if (indices.size > MAX_STATUSES) return undefined;
  }
  const isStatus = indices.has('200') && [...indices.keys()].every((value) => STATUS.test(value));
  if (indices.size > MAX_USUAL_VALUES && !isStatus) return undefined;
  const hasRule = [...indices.values()].some((same) => same.length > column.length * RULE_SHARE);
  return [...indices].flatMap(([value, same]) => {
    const isError = isStatus && value >= '400';
    const isRare = same.length <= Math.max(1, column.length * RARE_SHARE);
    if (isRare && (isError || indices.size <= MAX_USUAL_VALUES)) return same.slice(0, MAX_OF_ONE_VALUE);
    // One in five is not rare, but the reader must learn that it happens.
    return isError || hasRule ? same.slice(0, 1) : [];
  });
}

function outliers(column: string[]): number[] {
  if (!column.every((value) => /^[\d.]+[a-zA-Z]{0,3}$/.test(value))) return [];
  const numbers = column.map((value) => Number.parseFloat(value));
  const usual = Float64Array.from(numbers).sort()[Math.floor(numbers.length * (1 - RARE_SHARE))] ?? 0;
  const large = numbers.flatMap((number, index) => (usual > 0 && number > usual * OUTLIER_FACTOR ? [index] : []));
  return [...large.sort((a, b) => (numbers[b] ?? 0) - (numbers[a] ?? 0)).slice(0, MAX_OUTLIERS), ...zeros(numbers)];
}

/** The batch of 0 rows, where the rest have about a thousand. */
function zeros(numbers: number[]): number[] {
  const small = numbers.flatMap((number, index) => (number < OUTLIER_FACTOR ? [index] : []));
  return small.length <= MAX_OUTLIERS && small.every((index) => numbers[index] === 0) ? small : [];
}
