import { FILTER_SPECS } from '../generated/filters.js';
import { BUILT_IN, type RuleFormat, ruleFormat } from './rule-format.js';

let formats: RuleFormat[] | undefined;

/** The filters in `filters/`, which the build compiles so that no YAML is parsed at start-up. */
export function builtInRuleFormats(): RuleFormat[] {
  formats ??= FILTER_SPECS.map((spec) => ruleFormat(spec, BUILT_IN));
  return formats;
}
