//     # aws_instance.web[0] will be updated in-place
//       ~ instance_type = "t3.small" -> "t3.large"
//     # aws_instance.web[1] will be updated in-place (like [0])

const INSTANCE = /^# (\S.{0,300}?)(\[[^[\]]{1,300}\]) ((?:will|must|has) .*)$/;
const CHANGE = /^ *[+~-] /;
const RECOMPUTED = /^ *[}\]] -> \(known after apply\)$/;
const MIN_LINES = 3;

/** The instances of one resource mostly change alike, so the later ones show only where they differ from the first. */
export class Siblings {
  private first: { kind: string; key: string; body: string[] } | undefined;

  /** The lines to show for a resource. */
  tell(heading: string, body: string[]): string[] {
    const [, resource, key, action] = INSTANCE.exec(heading) ?? [];
    const kind = `${resource} ${action}`;
    const { first } = this;
    // In a string of several lines, any line may be the change.
    if (key === undefined || body.length < MIN_LINES || body.some((line) => line.endsWith('<<-EOT'))) {
      return [heading, ...body];
    }
    if (first?.kind !== kind) this.first = { kind, key, body };
    else if (body.length === first.body.length && body.every((line, at) => nameOf(line) === nameOf(first.body[at]))) {
      const own = differences(body, first.body);
      return [`${heading} (like ${first.key}${own.length > 0 ? ', but for' : ''})`, ...own];
    }
    return [heading, ...body];
  }
}

/** The indent, the sign and the attribute, without its value. */
function nameOf(line = ''): string {
  return line.includes(' = ') ? line.slice(0, line.indexOf(' = ')) : line;
}

/** The changes that `other` does not have, under the lines that open their blocks. It reads from the last line up. */
function differences(body: string[], other: string[]): string[] {
  const lines: string[] = [];
  let shownDepth = 0;
  /** Deeper than this are the old values of something that will be worked out again. */
  let recomputedDepth = Number.POSITIVE_INFINITY;
  for (const [at, line] of [...body.entries()].reverse()) {
    const depth = /^ *(?:[+~-] )?/.exec(line)?.[0].length ?? 0;
    if (depth <= recomputedDepth) recomputedDepth = RECOMPUTED.test(line) ? depth : Number.POSITIVE_INFINITY;
    const differs = line !== other[at] && CHANGE.test(line) && depth <= recomputedDepth;
    if (!differs && depth >= shownDepth) continue;
    lines.push(line);
    shownDepth = depth;
  }
  return lines.reverse();
}
