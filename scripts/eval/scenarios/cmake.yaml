project: ring
filter: cmake
needs: [cmake, make, cc]
task: Make the project configure.
command: cmake -S . -B build
check: cmake -S . -B build && cmake --build build
faults:
  - in: CMakeLists.txt
    right: src/ring.c)
    wrong: src/rings.c)
    sees: [Cannot find source file, src/rings.c]
    place: true
  - { in: CMakeLists.txt, right: PUBLIC src, wrong: SHARED src, sees: [called with invalid arguments], place: true }
