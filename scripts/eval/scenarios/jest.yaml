project: notes
filter: jest
needs: [jest]
task: Fix the failing tests, without changing them.
command: jest
protect: [test]
faults:
  - in: src/text.js
    right: "=== undefined"
    wrong: "=== null"
    sees: [names an empty note, "reading 'replace'"]
    place: true
  - { in: src/text.js, right: "[1].toLowerCase())", wrong: "[1])", sees: [ignores letter case, '+ "Work"'] }
  - in: src/text.js
    right: "0, length - 1)"
    wrong: "0, length)"
    sees: [fits in 5 characters, "Received length: 6"]
