export type Change = 'Edited' | 'Wrote' | 'Deleted';

/** What a tool call did, whatever the agent calls the tool. */
export type Action =
  | { kind: 'change'; verb: Change; path: string; code: string }
  | { kind: 'read'; path: string }
  | { kind: 'command'; command: string }
  | { kind: 'plan'; unfinished: string[] }
  | { kind: 'other'; label: string };
