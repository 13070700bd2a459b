import fs from 'node:fs';
import path from 'node:path';
import { type CompressorOptions, ContextCompressor } from '../../src/conversation/compressor.js';
import { ROOT } from '../support/sandbox.js';

export const payload = (file: string) => fs.readFileSync(path.join(ROOT, 'test/payloads', file), 'utf8');
export const user = (content: unknown) => ({ role: 'user', content });
export const assistant = (content: unknown) => ({ role: 'assistant', content });

/** A call and its result, as Anthropic messages. */
export function tool(name: string, input: object, output = '', isError = false, id = 'call') {
  return [
    assistant([{ type: 'tool_use', id, name, input }]),
    user([{ type: 'tool_result', tool_use_id: id, content: output, is_error: isError }]),
  ];
}

export function moduleText(index: number) {
  const body = '  const total = rows.reduce((sum, row) => sum + row.price * row.count, 0);\n'.repeat(60);
  return `export function priceCart${index}(rows) {\n${body}}\n`;
}

/** Rounds of a request, a read, an edit and a report: six messages and about 1,500 tokens each. */
export function work(rounds: number, from = 0) {
  return Array.from({ length: rounds }, (_, offset) => from + offset).flatMap((index) => [
    user(`Round the total in cart number ${index} to whole cents, please.`),
    ...tool('Read', { file_path: `src/cart${index}.ts` }, moduleText(index), false, `read${index}`),
    ...tool(
      'Edit',
      { file_path: `src/cart${index}.ts`, old_string: 'total', new_string: 'roundCents(total)' },
      'ok',
      false,
      `edit${index}`,
    ),
    assistant(`Perfect! Cart ${index} now rounds its total.`),
  ]);
}

export function compress(history: string | object, options: CompressorOptions = {}) {
  return new ContextCompressor({ level: 'normal', ...options }).compress(history);
}

export function summaryIn({ compressed_prompt: messages }: ReturnType<typeof compress>) {
  return String(messages.find(({ role }) => role === 'summary')?.content);
}

/** The summary of `messages`, after enough other work that a summary is worth writing. */
export function summaryOf(messages: object[]) {
  return summaryIn(compress([...work(2), ...messages, user('Carry on with it.')], { keepRecent: 1 }));
}
