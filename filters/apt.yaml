apt:
  description: Installing and updating Debian packages
  match_command: '^apt(-get)? .*\b(install|update)\b'
  programs: [apt, apt-get]
  strip_lines_matching:
    - '^(Reading package lists|Building dependency tree|Reading state information)\.\.\.'
  tests:
    - name: an unknown package
      command: apt-get install libpq-devel
      exit: 100
      input: |
        Reading package lists...
        Building dependency tree...
        E: Unable to locate package libpq-devel
      expected: |
        E: Unable to locate package libpq-devel
