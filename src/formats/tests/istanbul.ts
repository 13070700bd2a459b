//     File            | % Stmts | % Branch | % Funcs | % Lines | Uncovered Line #s
//     ----------------|---------|----------|---------|---------|-------------------
//       password.ts   |       0 |        0 |       0 |       0 | 1-5
import type { Format } from '../format.js';

const RULE = /^-+(?:\|-+){4,5}\|?$/;
const ROW = /^[^|]+\|(?: +(?:[\d.]+|% \w+) \|){4}/;

/** The coverage table of jest, vitest, nyc and c8: every row, without its padding. */
export const istanbul: Format = {
  name: 'istanbul',
  kind: 'report',
  programs: ['nyc', 'c8'],
  signature: /^-+(?:\|-+){4,5}\|?$/,
  open: (out) => ({
    line(text) {
      if (!ROW.test(text)) return RULE.test(text);
      const [name = '', ...cells] = text.split('|');
      out.keep([name.trimEnd(), ...cells.map((cell) => cell.trim())].join('|'));
      return true;
    },
  }),
};
