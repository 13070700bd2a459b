project: notes
filter: eslint
needs: [eslint]
task: Fix every lint finding.
command: eslint src
protect: [eslint.config.js]
faults:
  - { in: [src/store.js, src/text.js], right: "const ", wrong: "var ", sees: [no-var], place: true }
  - { in: [src/store.js, src/text.js], right: " === ", wrong: " == ", sees: [eqeqeq], place: true }
  - { in: src/store.js, right: new RangeError, wrong: new RangError, sees: ["'RangError' is not defined"], place: true }
