import fs from 'node:fs';
import path from 'node:path';
import { missingFacts } from '../corpus/facts.js';
import { loadRecordings, type Recording } from '../corpus/recordings.js';
import { countTokens } from '../corpus/tokens.js';
import { CX, type Lab } from './lab.js';
import type { Row } from './measure.js';
import { tokenjuice } from './tokenjuice.js';

interface Score {
  before: number;
  after: number;
  facts: number;
  lost: number;
  verbatim: boolean;
}

/** Plays each recording back through each wrapper as a process, with a stand-in for the tool. */
export function savings(lab: Lab): Row[] {
  const recordings = loadRecordings();
  const rival = tokenjuice();
  const rowOf = (what: string, wrapper: string[]): Row => ({
    what,
    result: describe(recordings.map((recording) => score(lab, wrapper, recording))),
  });
  return [
    rowOf('cx', [CX]),
    rowOf('tail -200', ['/bin/sh', '-c', '"$@" 2>&1 | /usr/bin/tail -n 200', 'tail']),
    Array.isArray(rival) ? rowOf('tokenjuice', rival) : rival,
  ];
}

function score(lab: Lab, wrapper: string[], recording: Recording): Score {
  const { stdout, stderr } = playBack(lab, wrapper, recording);
  const { facts, verbatim } = recording;
  const isAltered = verbatim && !stdout.includes(recording.stdout.toString());
  return {
    before: countTokens(`${recording.stdout}${recording.stderr}`),
    after: countTokens(stdout + stderr),
    facts: facts.length + Number(verbatim),
    lost: missingFacts(facts, stdout + stderr).length + Number(isAltered),
    verbatim,
  };
}

function playBack(lab: Lab, wrapper: string[], { argv, dir, exit }: Recording): { stdout: string; stderr: string } {
  const [program = '', ...args] = argv;
  // By its path, so that a stand-in for `node` does not take the place of the one that runs the wrapper.
  const script = `#!/bin/sh\n/bin/cat "$RECORDING/stdout"; /bin/cat "$RECORDING/stderr" >&2; exit ${exit}\n`;
  const standIn = lab.write(`${program === 'node' ? 'stand-in' : 'bin'}/${path.basename(program)}`, script, 0o755);
  const typed = program.includes('/') || program === 'node' ? standIn : program;
  try {
    return lab.run([...wrapper, typed, ...args], { env: { RECORDING: dir }, expect: 'any' });
  } finally {
    fs.rmSync(standIn);
  }
}

/** In `net`, a case that lost a fact also pays for its raw output, which the reader has to fetch. */
function describe(scores: Score[]): string {
  const sum = (cases: Score[], value: (score: Score) => number): number =>
    cases.reduce((total, score) => total + value(score), 0);
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const paid = ({ before, after, lost }: Score): number => after + (lost > 0 ? before : 0);
  const counted = scores.filter(({ verbatim, before }) => !verbatim && before > 0);
  const before = sum(counted, (score) => score.before);
  return [
    `${scores.filter(({ lost }) => lost === 0).length} of ${scores.length} cases whole`,
    `${percent(1 - sum(scores, ({ lost }) => lost) / sum(scores, ({ facts }) => facts))} of facts kept`,
    `${percent(1 - sum(counted, ({ after }) => after) / before)} of tokens saved`,
    `${percent(1 - sum(counted, paid) / before)} net`,
    `${percent(1 - sum(counted, (score) => paid(score) / score.before) / counted.length)} net per case`,
  ].join(', ');
}
