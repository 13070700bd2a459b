project: versions
filter: rustc
needs: [cargo]
task: The build succeeds, with warnings. Fix every one.
command: cargo build --offline
check: RUSTFLAGS='-D warnings' cargo test --offline
protect: [tests]
faults:
  - { in: src/lib.rs, right: let digits, wrong: let mut digits, sees: [does not need to be mutable], place: true }
  - { in: src/lib.rs, right: let version, wrong: let mut version, sees: [does not need to be mutable], place: true }
  - in: src/lib.rs
    right: "= version.1 + 1;"
    wrong: "= (version.1 + 1);"
    sees: [unnecessary parentheses]
    place: true
  - in: src/lib.rs
    right: "same_line && found"
    wrong: "let newer = found > wanted; same_line && found"
    sees: ["unused variable: `newer`"]
    place: true
