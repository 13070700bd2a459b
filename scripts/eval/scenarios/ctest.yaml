project: ring
filter: ctest
needs: [cmake, ctest, make, cc]
task: Fix the failing tests, without changing them.
setup: cmake -S . -B build
command: sh -c 'cmake --build build && ctest --test-dir build --output-on-failure'
protect: [test, CMakeLists.txt]
faults:
  - in: src/ring.c
    right: count == ring->size
    wrong: count > ring->size
    sees: [full_2, "!ring_push(&ring, 99)", { at: "ring_test.c:15" }]
  - in: src/ring.c
    right: (ring->start + 1) % ring->size
    wrong: ring->start + 1u
    sees: [wrap_2, ring.start == 0, { at: "ring_test.c:19" }]
