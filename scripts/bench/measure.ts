export const MEGABYTE = 1_000_000;

/** A line of the report. A reference has no target. */
export interface Row {
  what: string;
  result: string;
  target?: string;
  met?: boolean;
}

/** The median milliseconds of each job. They take turns, so that a change in the machine's load meets all alike. */
export function medians<Name extends string>(rounds: number, jobs: Record<Name, () => unknown>): Record<Name, number> {
  const entries = Object.entries<() => unknown>(jobs).map(([name, job]) => ({ name, job, times: [] as number[] }));
  // The first round fills caches.
  for (let round = 0; round <= rounds; round++) {
    for (const { job, times } of entries) {
      const start = performance.now();
      job();
      if (round > 0) times.push(performance.now() - start);
    }
  }
  const middle = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN;
  return Object.fromEntries(entries.map(({ name, times }) => [name, middle(times)])) as Record<Name, number>;
}

export function ratioRow(what: string, ms: number, referenceMs: number, most?: number): Row {
  const ratio = ms / referenceMs;
  const result = `${ratio.toFixed(2)} × (${ms.toFixed(0)} ms to ${referenceMs.toFixed(0)} ms)`;
  return most === undefined ? { what, result } : { what, result, target: `≤ ${most} ×`, met: ratio <= most };
}
