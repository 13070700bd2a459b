/** Rules on lines, in the order in which they apply. Patterns are as the author wrote them. */
export interface LineRules {
  strip_lines_matching?: string[];
  keep_lines_matching?: string[];
  replace?: { pattern: string; replacement: string }[];
  head_lines?: number;
  tail_lines?: number;
  max_lines?: number;
  on_empty?: string;
}

export interface FilterTest {
  name?: string;
  /** Checked against `match_command`, and decides which other filters take part. */
  command?: string;
  input: string;
  exit?: number;
  expected: string;
}

/** A YAML filter that has been checked. */
export interface FilterSpec extends LineRules {
  name: string;
  description?: string;
  match_command: string;
  /** Built-in filters only: a line by which the tool is recognised under another command. */
  match_output?: string;
  programs?: string[];
  on_success?: LineRules;
  on_failure?: LineRules;
  tests?: FilterTest[];
}
