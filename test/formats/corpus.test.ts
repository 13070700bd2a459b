import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { missingFacts } from '../../scripts/corpus/facts.js';
import { loadRecordings, merged, shortForm } from '../../scripts/corpus/recordings.js';

describe.each(loadRecordings())('$name', (recording) => {
  test('keeps its facts, on two streams or one', () => {
    for (const run of [recording, merged(recording)]) {
      const { stdout, stderr, error } = shortForm(run);
      expect(error).toBeUndefined();
      expect(missingFacts(run.facts, `${stdout}\n${stderr}`)).toEqual([]);
      if (run.verbatim) expect(stdout).toBe(run.stdout.toString());
    }
  });

  test('has the short form on record', async () => {
    const { reason, stdout, stderr } = shortForm(recording);
    const form = reason ? `(unchanged: ${reason})\n` : `${stdout}${stderr && `── stderr\n${stderr}`}`;
    await expect(form).toMatchFileSnapshot(path.join(recording.dir, 'short.txt'));
  });
});
