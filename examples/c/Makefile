# `make` builds libkernels.so and the board runner. For a board: `make board CC=your-cross-gcc`.
PYTHON ?= python3
INCLUDE ?= $(shell $(PYTHON) -c "from conformance import shipped; print(shipped.BACKENDS / 'c')")
CFLAGS ?= -std=c99 -O2 -Wall -Wextra -pedantic
KERNELS ?= library.c elements.c resize.c unpool.c reshape.c find.c conv.c softmax.c

all: libkernels.so board

libkernels.so: $(KERNELS) elements.h kernels.h
	$(CC) $(CFLAGS) -I"$(INCLUDE)" -shared -fPIC -o $@ $(KERNELS) -lm

board: board.c $(KERNELS) elements.h kernels.h
	$(CC) $(CFLAGS) -I"$(INCLUDE)" -o $@ board.c $(KERNELS) -lm

clean:
	rm -f libkernels.so board

.PHONY: all clean
