import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { InputError } from '../../errors.js';

/** Parses one JSON document, with comments and trailing commas. An error names the line, the column and the cause. */
export function parseDocument(text: string, firstLine = 1): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseLoosely(text, firstLine);
  }
}

function parseLoosely(text: string, firstLine: number): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true });
  } catch {
    throw new InputError(`line ${firstLine}: not valid JSON: nested too deeply`);
  }
  const [error] = errors;
  if (!error) return value;
  const before = text.slice(0, error.offset).split('\n');
  const place = `line ${firstLine + before.length - 1}, column ${(before.at(-1)?.length ?? 0) + 1}`;
  const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
  throw new InputError(`${place}: not valid JSON: ${cause.toLowerCase()}`);
}
