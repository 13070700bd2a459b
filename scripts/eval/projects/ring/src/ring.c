#include "ring.h"

int ring_push(struct ring *ring, int item) {
  if (ring->count == ring->size) return 0;
  size_t end = (ring->start + ring->count++) % ring->size;
  ring->items[end] = item;
  return 1;
}

int ring_pop(struct ring *ring, int *item) {
  if (ring->count == 0) return 0;
  *item = ring->items[ring->start];
  ring->start = (ring->start + 1) % ring->size;
  ring->count--;
  return 1;
}
