#include "ring.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(claim) \
  if (!(claim)) return printf("%s:%d: failed: %s\n", __FILE__, __LINE__, #claim), 1

int main(int argc, char **argv) {
  CHECK(argc == 3);
  struct ring ring = {.size = (size_t)atoi(argv[2])};
  int item = 0;
  if (strcmp(argv[1], "empty") == 0) CHECK(!ring_pop(&ring, &item));
  for (size_t index = 0; index < ring.size; index++) CHECK(ring_push(&ring, (int)index));
  if (strcmp(argv[1], "full") == 0) CHECK(!ring_push(&ring, 99));
  if (strcmp(argv[1], "order") == 0) CHECK(ring_pop(&ring, &item) && item == 0);
  if (strcmp(argv[1], "wrap") == 0) {
    while (ring_pop(&ring, &item)) continue;
    CHECK(ring.start == 0);
  }
  printf("%zu slots\n", ring.size);
  return 0;
}
