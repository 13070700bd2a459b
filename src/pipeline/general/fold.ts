import { hasPlace } from '../../formats/shared/signals.js';
import type { StoredLine } from './line-store.js';
import { variablesOf } from './template.js';

/** Output of no more lines than this is left alone. */
export const MODEST_LINES = 60;
const MIN_REPEATS = 8;
/** Each line that reports trouble may be about another thing to mend, so it takes many more to fold them. */
const MIN_URGENT_REPEATS = 100;
const MAX_USUAL_VALUES = 8;
const RARE_SHARE = 0.05;
const MIN_TRACE_LINES = 3;

const LEVEL =
  /\b(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR)\b|\[(?:trace|debug|info|warn)\]|\b(?:level|lvl|severity)"?[=:]/;
const TIME = /\d\d:\d\d:\d\d|^\[ *\d+\.\d+\]/;
const PROGRESS =
  /\d ?(?:ms|µs|s|%)(?!\w)|\d\/\d|\d of \d|\.\.\.|\b(?:ok|OK|done|PASS|PASSED|passed)\b|[✓✔]|^\W{0,8}(?:[A-Za-z]{2,20}ing|[A-Za-z]{3,20}ed|[Ss]tep|[Ee]poch|[Bb]atch)\b/;
const COLUMN_BREAK = /\S(?:[,;](?=\S)|\t| *[|│] *| {2,})/g;
const FRAME = /^\s+(?:at |File "|from \S+:\d|\d+: )|^\t\S+:\d+|^\s*#\d+ +(?:0x|\/)/;

/** Finds the lines of a long log that only repeat others. */
export function repeatedLines(lines: StoredLine[], timesSeen: (template: number) => number): Set<StoredLine> {
  const repeated = new Set<StoredLine>();
  const unknown = lines.filter((line) => line.kind !== 'known');
  if (unknown.length <= MODEST_LINES) return repeated;
  const traces = stackTraces(unknown);
  const inTrace = new Set(traces.flat());
  const seenTraces = new Set<string>();
  for (const trace of traces) {
    const text = trace.map((line) => line.text).join('\n');
    if (seenTraces.has(text)) for (const line of trace) repeated.add(line);
    seenTraces.add(text);
  }
  for (const group of byTemplate(unknown.filter((line) => !inTrace.has(line)))) {
    const [first] = group;
    if (!first || !folds(first, group, timesSeen(first.template))) continue;
    const odd = withRareValues(group);
    for (const line of group.slice(1, -1)) if (!odd.has(line)) repeated.add(line);
  }
  return repeated;
}

function folds({ text, urgency }: StoredLine, group: StoredLine[], times: number): boolean {
  if (times < MIN_REPEATS) return false;
  if (/\p{L}/u.test(text) && !isRow(text) && group.every((line) => line.text === text)) return true;
  if (urgency > 0 && (times < MIN_URGENT_REPEATS || (hasPlace(text) && !TIME.test(text)))) return false;
  return LEVEL.test(text) || ((TIME.test(text) || PROGRESS.test(text)) && !isRow(text));
}

/** A row of a table, of CSV or of JSON lines is itself the answer. */
function isRow(text: string): boolean {
  return text.startsWith('{') || (text.match(COLUMN_BREAK)?.length ?? 0) >= 2;
}

function byTemplate(lines: StoredLine[]): StoredLine[][] {
  const groups = new Map<number, StoredLine[]>();
  for (const line of lines) {
    const group = groups.get(line.template);
    if (group) group.push(line);
    else groups.set(line.template, [line]);
  }
  return [...groups.values()];
}

/** The one `500` among a thousand `200`s: a rare value in a place that takes only a few. */
function withRareValues(group: StoredLine[]): Set<StoredLine> {
  const places: (Map<string, StoredLine[]> | undefined)[] = [];
  for (const line of group) {
    const withoutTime = line.text.replace(/\d{4}-\d\d-\d\dT?|\d\d:\d\d:\d\d/g, '');
    for (const [index, value] of variablesOf(withoutTime).entries()) {
      if (index === places.length) places.push(new Map());
      const values = places[index];
      if (values && !values.get(value)?.push(line)) values.set(value, [line]);
      if (values && values.size > MAX_USUAL_VALUES) places[index] = undefined;
    }
  }
  const rare = places
    .flatMap((values) => [...(values?.values() ?? [])])
    .filter((lines) => lines.length <= Math.max(1, group.length * RARE_SHARE));
  return new Set(rare.flatMap((lines) => lines.slice(0, 10)));
}

/** Runs of frames, with the source lines that Python prints under each. */
function stackTraces(lines: StoredLine[]): StoredLine[][] {
  const traces: StoredLine[][] = [];
  let trace: StoredLine[] = [];
  for (const line of lines) {
    const opens = FRAME.test(line.text) || line.text.startsWith('Traceback (most');
    if (opens || (trace.length > 0 && /^\s/.test(line.text))) {
      if (trace.length === 0) traces.push(trace);
      trace.push(line);
    } else if (trace.length > 0) trace = [];
  }
  return traces.filter((frames) => frames.length >= MIN_TRACE_LINES);
}
