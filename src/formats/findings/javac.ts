// src/billing/Export.java:6: error: cannot find symbol
//     List<String> rows;
//     ^
//   symbol:   class List
// 3 errors
import type { Format, Parser, Sink } from '../format.js';
import { Draft, type Summaries } from './draft.js';

const HEAD =
  /^(?<file>[^\s:[][^:]*\.java):(?<line>\d+): (?<severity>error|warning): (?:\[(?<rule>[\w-]+)\] )?(?<message>.+)/;
const SUMMARIES: Summaries = [
  [/^\d+ errors?$/, 'fail'],
  [/^\d+ warnings?$/, 'neutral'],
];

export const javac: Format = {
  name: 'javac',
  kind: 'report',
  programs: ['javac'],
  signature: /^[^\s:]+\.java:\d+: (?:error|warning): /,
  open,
};

function open(out: Sink): Parser {
  const draft = new Draft(out);
  let expectsSource = false;
  return {
    line(text) {
      if (draft.underlines(text)) return true;
      const head = HEAD.exec(text)?.groups;
      const mayBeSource = expectsSource;
      expectsSource = head !== undefined;
      if (head) return draft.start(head);
      if (draft.sumsUp(text, SUMMARIES)) return true;
      if (mayBeSource) return draft.quoteIfUnderlined(text) || draft.close();
      return draft.finding && text.startsWith('  ') ? draft.note(text) : draft.close();
    },
    end: () => draft.close(),
  };
}
