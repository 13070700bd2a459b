const rules = ['eqeqeq', 'no-undef', 'no-unused-vars', 'no-var', 'prefer-const'];

module.exports = [
  { languageOptions: { sourceType: 'commonjs' }, rules: Object.fromEntries(rules.map((rule) => [rule, 'error'])) },
];
