import { ContextCompressor } from '../../src/conversation/compressor.js';
import { loadRecordings, merged, type Recording, shortForm } from '../corpus/recordings.js';
import { CX, type Lab } from './lab.js';
import { MEGABYTE, medians, type Row, ratioRow } from './measure.js';

const MOST = 12;
/** A recording for each family, which is repeated to size. */
const FAMILIES: Record<string, RegExp> = {
  tests: /^(?:pytest|vitest|jest|go)\//,
  findings: /^(?:tsc|eslint|gcc|ruff)\//,
  builds: /^(?:make|npm|pip|docker)\//,
  git: /^git\//,
  listings: /^(?:search|files)\//,
  general: /^script\//,
};

/** Timed inside this process, as start-up would flatter the ratio. */
export function scaling(lab: Lab): Row[] {
  const recordings = loadRecordings().filter((recording) => !shortForm(recording).reason);
  const rows = Object.entries(FAMILIES).map(([family, names]) => {
    const members = recordings.filter(({ name }) => names.test(name)).map(merged);
    const largest = members.toSorted((a, b) => b.stdout.length - a.stdout.length).slice(0, 4);
    return tenfold(family, (factor) => {
      const grown = largest.map((recording) => repeated(recording, (factor * MEGABYTE) / 2));
      return () => grown.map((recording) => shortForm(recording));
    });
  });
  const compress = tenfold('cx compress', (factor) => {
    const history = conversation(120 * factor);
    return () => new ContextCompressor({ level: 'normal' }).compress(history);
  });
  return [...rows, compress, compressRow(lab)];
}

function tenfold(what: string, jobOf: (factor: number) => () => unknown): Row {
  const { small, large } = medians(5, { small: jobOf(1), large: jobOf(10) });
  return ratioRow(`ten times the input: ${what}`, large, small, MOST);
}

/** Each copy names other files, so that a filter cannot just merge the copies. */
function repeated(recording: Recording, bytes: number): Recording {
  const text = recording.stdout.toString();
  const copies = Array.from({ length: Math.ceil(bytes / text.length) }, (_, copy) =>
    text.replace(/(?<=\w)\.(?=[a-z]{1,3}\b)/g, `_${1e4 + copy}.`),
  );
  return { ...recording, stdout: Buffer.from(copies.join('').slice(0, bytes)) };
}

function compressRow(lab: Lab): Row {
  const file = lab.write('conversation.json', JSON.stringify(conversation(120)));
  const run = (): string => lab.run([CX, 'compress', file]).stdout;
  const { original_tokens: before, compressed_tokens: after } = JSON.parse(run()).stats;
  const { ms } = medians(5, { ms: run });
  const result = `${before} to ${after} tokens in ${ms.toFixed(0)} ms`;
  return { what: 'cx compress on a made-up conversation', result, target: '< 2000 ms', met: ms < 2000 };
}

/** A round is a request, a command with its recorded output, an edit and a report: about 1,500 tokens. */
function conversation(rounds: number): object[] {
  const outputs = loadRecordings().filter(({ stdout }) => stdout.length > 2500 && stdout.length < 8000);
  const call = (id: string, name: string, input: object, content: string): object[] => [
    { role: 'assistant', content: [{ type: 'tool_use', id, name, input }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content }] },
  ];
  return Array.from({ length: rounds }, (_, n) => [
    { role: 'user', content: `Round the total in cart ${n} to whole cents, and never change its public names.` },
    ...call(
      `run${n}`,
      'Bash',
      { command: outputs[n % outputs.length]?.argv.join(' ') },
      `${outputs[n % outputs.length]?.stdout}`,
    ),
    ...call(`edit${n}`, 'Edit', { file_path: `src/cart${n}.ts`, old_string: 'total', new_string: `round${n}()` }, 'ok'),
    { role: 'assistant', content: `I decided to round in priceCart${n}, since its callers expect cents.` },
  ]).flat();
}
