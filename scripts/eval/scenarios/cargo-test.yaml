project: versions
filter: cargo-test
needs: [cargo]
task: Fix the failing tests, without changing them.
command: cargo test --offline
protect: [tests]
faults:
  - { in: src/lib.rs, right: "('v')", wrong: "('V')", sees: [parses_a_tag, a tag is a version] }
  - in: src/lib.rs
    right: "minor, 0)"
    wrong: "minor, version.2)"
    sees: [a_new_minor_resets_the_patch, "Version(1, 5, 7)", "Version(1, 5, 0)"]
  - in: src/lib.rs
    right: found >= wanted
    wrong: found > wanted
    sees: [a_version_suits_itself, { at: "versions.rs:25" }]
