CFLAGS = -Wall -Wextra -Isrc

all: src/ring.o test/ring_test.o
