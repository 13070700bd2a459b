import type { Finding } from '../../formats/items.js';
import type { Placed } from '../collect.js';
import { type Block, groupBy } from './piece.js';

type Group = [Finding, ...Finding[]];

/**
 *     error TS2551 Property 'lable' does not exist
 *       src/a.ts:3:52, 9:1
 *       src/b.ts:4:2
 *     src/c.ts
 *       1:8 error TS2307 Cannot find module 'x'
 *       7:3 error TS2322 Type 'number' is not assignable to type 'string'
 *
 * A message with several places is stated once, above them. The others stand under their file.
 */
export function findingBlocks(findings: Placed<Finding>[]): Block[] {
  return groupBy(findings, ({ stream, scope, tool }) => [stream, scope, tool].join('\n')).map((placed) => {
    const all = placed.map(({ item }) => item);
    return { first: placed[0], forms: [byMessage(all, true), byMessage(all, false), byRule(all)] };
  });
}

function byMessage(findings: Finding[], withExcerpts: boolean): string[] {
  const bodyOf = ({ notes = [], excerpt = [] }: Finding): string[] => (withExcerpts ? [...excerpt, ...notes] : notes);
  const messages = groupBy(findings, keyOf);
  const parts = groupBy(messages, (group) => (group.length > 1 ? `\n${keyOf(group[0])}` : group[0].file));
  return parts.flatMap((part) => {
    const [group] = part;
    const [first] = group;
    if (group.length > 1) return [titleOf(first), ...placesOf(group), ...bodyOf(first)];
    if (part.length === 1) return [`${placeOf(first)} ${titleOf(first)}`, ...bodyOf(first)];
    const entries = part.map(([finding]) => [`  ${positionOf(finding)} ${titleOf(finding)}`, ...bodyOf(finding)]);
    return [first.file, ...entries.flat()];
  });
}

function keyOf(first: Finding): string {
  return [titleOf(first), ...(first.notes ?? [])].join('\n');
}

/** The briefest form: every place, under the first message of its rule. */
function byRule(findings: Finding[]): string[] {
  return groupBy(findings, ({ severity, rule, message }) => `${severity} ${rule ?? message}`).flatMap((group) => {
    const [first] = group;
    const varies = group.some(({ message }) => message !== first.message);
    return [titleOf(varies ? { ...first, message: `such as: ${first.message}` } : first), ...placesOf(group)];
  });
}

function placesOf(group: Group): string[] {
  return groupBy(group, ({ file }) => file).map(([first, ...more]) => {
    const places = new Set([positionOf(first), ...more.map(positionOf)]);
    return `  ${[placeOf(first), ...[...places].slice(1)].join(', ')}`;
  });
}

function titleOf({ severity, rule, message }: Finding): string {
  return [severity, rule, message].filter(Boolean).join(' ');
}

function placeOf(finding: Finding): string {
  return finding.line === undefined ? finding.file : `${finding.file}:${positionOf(finding)}`;
}

function positionOf({ line, column }: Finding): string {
  return [line, column].filter((part) => part !== undefined).join(':');
}
