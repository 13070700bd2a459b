/** Writes a mark for something left out, with the call that brings it back. */
export type Marks = (what: string, from?: number, to?: number) => string;

/** Without a log there is nothing to point to, and a mark only says what is missing. */
export function marksFor(logId: number | undefined): Marks {
  return (what, from, to) => {
    if (logId === undefined) return `[${what}]`;
    const range = from === undefined ? '' : ` --lines ${from}-${to ?? from}`;
    return `[${what}: cx raw ${logId}${range}]`;
  };
}

/** Has this text been through cx already? */
export function hasMark(text: string): boolean {
  return /: cx raw \d[^\]\n]{0,60}\]/.test(text);
}

/** Is the whole line a mark, and so no line of the command's? */
export function isMark(line: string): boolean {
  return /^\[(?:[\d,]+ (?:similar|more|lines? hidden)|some detail hidden)[^\]]*\]$/.test(line);
}
