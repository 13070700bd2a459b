#include <stddef.h>

struct ring {
  int items[64];
  size_t size, start, count;
};

int ring_push(struct ring *ring, int item);
int ring_pop(struct ring *ring, int *item);
