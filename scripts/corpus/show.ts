// Prints the short form of recordings, with their tokens and any fact that was lost.
// usage: npm run corpus -- [REGEX] [--quiet] [--merged] [--cases DIR]
import { parseArgs } from 'node:util';
import { missingFacts } from './facts.js';
import { loadRecordings, merged, shortForm } from './recordings.js';
import { countTokens } from './tokens.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { quiet: { type: 'boolean' }, merged: { type: 'boolean' }, cases: { type: 'string' } },
});
const wanted = new RegExp(positionals[0] ?? '');
const total = { before: 0, after: 0, shares: 0, cases: 0, losing: 0 };
for (const recording of loadRecordings(values.cases).filter(({ name }) => wanted.test(name))) {
  const { text, filter, reason, error } = shortForm(values.merged ? merged(recording) : recording);
  const [before, after] = [countTokens(`${recording.stdout}${recording.stderr}`), countTokens(text)];
  console.log(`── ${recording.name}: ${before} → ${after} tokens, ${filter}${reason ? ` (raw: ${reason})` : ''}`);
  if (error) console.log(error);
  if (!values.quiet && !reason) console.log(text);
  const lost = missingFacts(recording.facts, text);
  if (lost.length > 0) console.log(`LOST ${lost.length}: ${JSON.stringify(lost.slice(0, 4))}`);
  total.losing += Math.sign(lost.length);
  if (recording.verbatim || before === 0) continue;
  total.before += before;
  total.after += after;
  total.shares += 1 - after / before;
  total.cases++;
}
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const saved = `${percent(1 - total.after / total.before)} saved, ${percent(total.shares / total.cases)} per case`;
console.log(`${saved}; ${total.losing} cases lose a fact`);
