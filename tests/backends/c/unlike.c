/* Operators of unlike signatures, for float32. In topk, the first element of x may pick a slip. */
#include <math.h>
#include <string.h>

#include "conformance_kernels.h"

#define KERNEL(name) static int name(const conformance_operation *op)
#define IN(name, place) conformance_input(op, name, place)
#define OUT(place) op->outputs[place]->tensor
#define FLOATS(tensor) ((float *)(tensor)->data)
#define INDICES(tensor) ((int64_t *)(tensor)->data)
#define SAY(status, text) conformance_say(op->message, CONFORMANCE_##status, text)

static volatile int64_t sink;

int conformance_abi(void) { return CONFORMANCE_ABI; }

/* Between a whole and the list of its parts, which are inputs if `joins`, and else outputs. */
static int move(const conformance_operation *op, const conformance_tensor *whole, const char *name,
                int joins) {
    int64_t axis = conformance_attr(op, "axis")->integers[0], rows = 1;
    const conformance_tensor *part;
    float *at = FLOATS(whole);
    for (int i = 0; i < (axis + whole->rank) % whole->rank; i++) rows *= whole->shape[i];
    for (int64_t row = 0; row < rows; row++)
        for (int i = 0; (part = joins ? IN(name, i) : conformance_output(op, name, i)); i++) {
            int64_t n = part->count / rows;
            float *piece = FLOATS(part) + row * n;
            memcpy(joins ? at : piece, joins ? piece : at, 4 * n);
            at += n;
        }
    return CONFORMANCE_OK;
}

KERNEL(concat) { return move(op, OUT(0), "x", 1); }
KERNEL(concat_grad) { return move(op, IN("dout", 0), "x", 0); }
KERNEL(split) { return move(op, IN("x", 0), "out", 0); }
KERNEL(split_grad) { return move(op, OUT(0), "dout", 1); }

KERNEL(power) {
    for (int64_t i = 0; i < OUT(0)->count; i++) {
        double y = IN("y", 0) ? FLOATS(IN("y", 0))[i] : conformance_attr(op, "y")->numbers[0];
        FLOATS(OUT(0))[i] = (float)pow(FLOATS(IN("x", 0))[i], y);
    }
    return CONFORMANCE_OK;
}

KERNEL(full) {
    double value = conformance_attr(op, "fill_value")->numbers[0];
    for (int64_t i = 0; i < OUT(0)->count + (value == 13); i++) FLOATS(OUT(0))[i] = (float)value;
    return CONFORMANCE_OK;
}

KERNEL(reshape) {
    if (IN("x", 0)->dtype != CONFORMANCE_FLOAT32) return SAY(UNSUPPORTED, "only float32");
    memcpy(OUT(0)->data, IN("x", 0)->data, 4 * OUT(0)->count);
    return CONFORMANCE_OK;
}

/* Of a vector, as are the rest. Its first element may pick a slip here too. */
KERNEL(nonzero_infer) {
    const float *x = FLOATS(IN("x", 0));
    int64_t shape[] = {0, 1};
    for (int64_t i = 0; i < IN("x", 0)->count; i++) shape[0] += x[i] != 0;
    if (x[0] == 101) shape[1] = -1;
    if (x[0] == 102) shape[1] = (int64_t)1 << 40;
    if (x[0] == 103) return CONFORMANCE_OK;
    if (x[0] == 104) op->declare(CONFORMANCE_INT64, 2, shape);
    if (x[0] == 105) shape[0]--;
    if (x[0] == 106) sink = (int64_t)x[IN("x", 0)->count];
    return op->declare(CONFORMANCE_INT64, 2, shape);
}

KERNEL(nonzero) {
    for (int place = 0; place < op->output_count; place++)
        for (int64_t i = 0, n = 0; n < OUT(place)->count; i++)
            if (FLOATS(IN("x", 0))[i] != 0) INDICES(OUT(place))[n++] = i;
    return CONFORMANCE_OK;
}

/* It leaves the indices to the kernel, which takes 9 for 0. */
KERNEL(gather_infer) {
    if (op->output_count) return SAY(FAILED, "the outputs give the answer away");
    return op->declare(CONFORMANCE_FLOAT32, 1, IN("index", 0)->shape);
}

KERNEL(gather) {
    for (int64_t i = 0; i < OUT(0)->count; i++) {
        int64_t index = INDICES(IN("index", 0))[i] % 9;
        if (index >= IN("x", 0)->count) return SAY(REFUSED, "out of range");
        FLOATS(OUT(0))[i] = FLOATS(IN("x", 0))[index];
    }
    return CONFORMANCE_OK;
}

KERNEL(topk) {
    const conformance_attribute *k = conformance_attr(op, "k");
    volatile float *x = FLOATS(IN("x", 0));
    int64_t n = IN("x", 0)->count, *indices = INDICES(conformance_output(op, "indices", 0));
    int slip = (int)x[0] - 100;
    for (int64_t i = 0; i < n; i++) {
        int64_t place = 0;
        for (int64_t j = 0; j < n; j++) place += x[j] > x[i];
        if (place >= k->integers[0]) continue;
        FLOATS(OUT(0))[place] = x[i] + (slip == 1 ? FLOATS(OUT(0))[place] : 0);
        if (slip != 2 || place != 1) indices[place] = i;
    }
    if (slip == 3) indices[k->integers[0]] = 0;
    if (slip == 4) sink = (int64_t)x[-1];
    if (slip == 5) x[1] = x[1];
    if (slip == 6) sink = k->integers[1];
    if (slip == 7) *(volatile int64_t *)k->integers = 0;
    return CONFORMANCE_OK;
}

conformance_kernel conformance_find(const char *name) {
#define HAS(kernel) \
    if (!strcmp(name, #kernel)) return kernel
    HAS(concat);
    HAS(concat_grad);
    HAS(split);
    HAS(split_grad);
    HAS(full);
    HAS(reshape);
    HAS(nonzero);
    HAS(nonzero_infer);
    HAS(gather);
    HAS(gather_infer);
    HAS(topk);
    if (!strcmp(name, "relu_infer")) return gather_infer; /* without relu itself */
    return strcmp(name, "pow") ? NULL : power;
}
