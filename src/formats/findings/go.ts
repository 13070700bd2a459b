// # example.com/relay/internal/cache
// internal/cache/lru.go:14:19: too many arguments in call to Size
// 	have (string, number)
// 	want (string)
import type { Format, Parser, Sink } from '../format.js';
import { operands } from '../shared/args.js';
import { HeldLines } from '../shared/held-lines.js';
import { Draft } from './draft.js';

const HEAD = /^(?:vet: )?(?<file>[^\s:]+\.go):(?<line>\d+):(?<column>\d+): (?<message>.+)/;
const PACKAGE = /^# \[?[\w./-]+\]?(?: \[\S+\])?$/;
const DOWNLOAD = /^go: (?:downloading \S+ v|finding module for package )/;
const BUILDS = /^(?:build|vet|test|install|get|generate|mod (?:tidy|download|vendor))\b/;
const INVENTORIES = /^(?:list|env|doc|version|mod (?:graph|why|edit))\b/;

export const goBuild: Format = {
  name: 'go-build',
  kind: 'report',
  programs: ['go'],
  accepts: (command) => [BUILDS, INVENTORIES].some((verbs) => verbs.test(operands(command, ['-C']).join(' '))),
  signature: /^(?:(?:vet: )?[^\s:]+\.go:\d+:\d+: |go: downloading \S+ v)/,
  treatment: (command) => (INVENTORIES.test(operands(command, ['-C']).join(' ')) ? 'exact' : undefined),
  open,
};

function open(out: Sink): Parser {
  const draft = new Draft(out);
  // A path says which package it is in, so the heading goes if one follows.
  const heading = new HeldLines(out);
  return {
    line(text) {
      const head = HEAD.exec(text)?.groups;
      if (head) {
        heading.take();
        return draft.start(head);
      }
      if (draft.finding && text.startsWith('\t')) return draft.note(text);
      draft.close();
      if (PACKAGE.test(text) && heading.length < 2) return heading.hold(text);
      heading.release();
      return DOWNLOAD.test(text);
    },
    end() {
      heading.release();
      draft.close();
    },
  };
}
