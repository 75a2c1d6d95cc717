/* Softmax along one axis. Only softmax_infer() checks the call, since it always runs first. */
#include <math.h>
#include <string.h>

#include "elements.h"
#include "kernels.h"

/* In the order of the header's numbers. */
static const char *const FLOATS[] = {"float16", "bfloat16", "float32", "float64"};

/* The elements along the axis, at one place of the other axes. */
typedef struct {
    const conformance_tensor *x;
    int32_t dtype; /* of the result, to which x is rounded first */
    int64_t length, step, start;
    real largest, sum;
} Row;

int softmax_infer(const conformance_operation *op) {
    const conformance_tensor *x = conformance_input(op, "x", 0);
    const conformance_attribute *axis = conformance_attr(op, "axis");
    const conformance_attribute *dtype = conformance_attr(op, "dtype");
    int64_t axes = x->rank ? x->rank : 1;
    if (!axis || !axis->integers || axis->rank) return REFUSE("the axis is not an integer");
    if (axis->integers[0] < -axes || axis->integers[0] >= axes) return REFUSE("no such axis");
    if (!is_float(x)) return DECLINE("only floating-point types");
    if (!dtype) return op->declare(x->dtype, x->rank, x->shape);
    for (int i = 0; i < 4; i++)
        if (!strcmp(dtype->word, FLOATS[i])) return op->declare(i + 1, x->rank, x->shape);
    return REFUSE("dtype is no floating-point type");
}

static Row rows_of(const conformance_operation *op, int32_t dtype) {
    Row row = {conformance_input(op, "x", 0), dtype, 1, 1, 0, 0, 0};
    int64_t axis = conformance_attr(op, "axis")->integers[0];
    if (!row.x->rank) return row;
    if (axis < 0) axis += row.x->rank;
    row.length = row.x->shape[axis];
    while (++axis < row.x->rank) row.step *= row.x->shape[axis];
    return row;
}

static int64_t place(const Row *row, int64_t i) { return row->start + i * row->step; }

static real logit(const Row *row, int64_t i) {
    return rounded(load(row->x, place(row, i)), row->dtype);
}

static void move_to(Row *row, int64_t number) {
    row->start = number / row->step * row->step * row->length + number % row->step;
    row->largest = -INFINITY;
    row->sum = 0;
    for (int64_t i = 0; i < row->length; i++) row->largest = fmaxl(row->largest, logit(row, i));
    for (int64_t i = 0; i < row->length; i++) row->sum += exp(logit(row, i) - row->largest);
}

static real share(const Row *row, int64_t i) {
    return exp(logit(row, i) - row->largest) / row->sum;
}

int softmax(const conformance_operation *op) {
    const conformance_tensor *y = op->outputs[0]->tensor;
    Row row = rows_of(op, y->dtype);
    for (int64_t number = 0; y->count && number < y->count / row.length; number++) {
        move_to(&row, number);
        for (int64_t i = 0; i < row.length; i++) store(y, place(&row, i), share(&row, i));
    }
    return CONFORMANCE_OK;
}

int softmax_grad(const conformance_operation *op) {
    const conformance_tensor *dout = conformance_input(op, "dout", 0);
    const conformance_tensor *dx = conformance_output(op, "x", 0);
    Row row = rows_of(op, dout->dtype);
    for (int64_t number = 0; dx->count && number < dx->count / row.length; number++) {
        real mean = 0;
        move_to(&row, number);
        for (int64_t i = 0; i < row.length; i++)
            mean += load(dout, place(&row, i)) * share(&row, i);
        for (int64_t i = 0; i < row.length; i++)
            store(dx, place(&row, i), share(&row, i) * (load(dout, place(&row, i)) - mean));
    }
    return CONFORMANCE_OK;
}
