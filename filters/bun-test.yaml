bun-test:
  description: The tests that passed under Bun's own runner
  match_command: '^bun test\b'
  match_output: '^bun test v\d'
  strip_lines_matching:
    - '^bun test v\d'
    - '^\(pass\) '
    - '^ \d+ expect\(\) calls$'
  tests:
    - command: bun test
      exit: 1
      input: |
        bun test v1.2.4 (fd9a5ea6)
        (pass) cart > adds a line [0.06ms]
        (fail) cart > merges lines [0.31ms]
         1 pass
         1 fail
         2 expect() calls
      expected: |
        (fail) cart > merges lines [0.31ms]
         1 pass
         1 fail
