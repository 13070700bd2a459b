const COUNT = /^ +(\d+) ?(\+*)(-*)$|^ +(Bin\b.*|Unmerged)$/;
const TOTAL = /^ \d+ files? changed/;

/** ` src/tax.ts     | 12 ++++++------` without its padding and bar. Gives nothing for any other line. */
export function shortStatLine(text: string): string | undefined {
  if (TOTAL.test(text)) return text;
  const bar = text.lastIndexOf(' |');
  const [whole, count, plus = '', minus = '', other] =
    (text[0] === ' ' && bar > 0 && COUNT.exec(text.slice(bar + 2))) || [];
  if (!whole) return undefined;
  // git scales a long bar, and then only the signs in it are sure.
  const signs =
    plus.length + minus.length === Number(count) && Number(count) <= 12
      ? plus + minus
      : plus.slice(0, 1) + minus.slice(0, 1);
  return `${text.slice(0, bar).trimEnd()} | ${other ?? `${count} ${signs}`.trimEnd()}`;
}
