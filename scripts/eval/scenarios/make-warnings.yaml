project: ring
filter: make
needs: [make, cc]
task: The build succeeds, with warnings. Fix every one.
command: make
check: make -B CC='cc -Werror'
protect: [Makefile]
faults:
  - in: src/ring.c
    right: "if (ring->count == 0)"
    wrong: "if (ring->count = 0)"
    sees: [-Wparentheses]
    place: true
  - { in: src/ring.c, right: size_t end =, wrong: "size_t last, end =", sees: [-Wunused-variable], place: true }
  - { in: test/ring_test.c, right: size_t index, wrong: int index, sees: [-Wsign-compare], place: true }
  - { in: test/ring_test.c, right: "%zu slots", wrong: "%d slots", sees: [-Wformat], place: true }
