import type { Verdict } from '../../formats/items.js';
import type { Placed } from '../collect.js';
import type { Piece } from './piece.js';

/**
 * The only place that writes a sign of success. It takes the tool's own word, exit status 0, at least one test where
 * tests were run, and no failure from the same tool and step.
 */
export function verdictPieces(verdicts: Placed[], items: Placed[], exitCode: number | undefined): Piece[] {
  const keyOf = ({ tool, scope }: Placed): string => `${tool}\n${scope}`;
  const failing = new Set(items.filter(({ item }) => item.kind === 'failure').map(keyOf));
  return verdicts.flatMap((placed) => {
    const { item, stream, scope, from } = placed;
    if (item.kind !== 'verdict') return [];
    const sign = signOf(item, exitCode === 0 && !failing.has(keyOf(placed)));
    // After the items that end on the same line.
    return [{ stream, scope, at: from + 0.5, lines: [sign + item.text] }];
  });
}

/** If all that a failed run sums up is what went well, a last line has to say that it failed. */
export function exitLine(verdicts: Placed[], exitCode: number | undefined): string | undefined {
  const statuses = verdicts.map(({ item }) => item.kind === 'verdict' && item.status);
  return exitCode && statuses.length > 0 && !statuses.includes('fail') ? `✗ failed with exit ${exitCode}` : undefined;
}

function signOf({ status, testsRun }: Verdict, mayPass: boolean): string {
  if (status === 'fail') return '✗ ';
  return status === 'pass' && mayPass && testsRun !== 0 ? '✓ ' : '';
}
