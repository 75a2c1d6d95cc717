/* conv1d, conv2d and conv3d, and their gradients: one walk over the products, summed in double. */
#include <stdlib.h>
#include <string.h>

#include "elements.h"
#include "kernels.h"

#define AXES 3
#define LIMIT (INT64_MAX / 4) /* so that a padded length does not overflow */

typedef struct {
    int64_t in, out, taps, stride, dilation, before;
} Axis;

/* A convolution with fewer axes has leading ones of length 1. */
typedef struct {
    const conformance_tensor *x, *weight, *bias;
    int dims, channels_last;
    int64_t batch, channels, filters, groups;
    Axis axes[AXES];
} Conv;

/* Reading the call */

static int is_word(const conformance_attribute *attribute, const char *word) {
    return attribute && attribute->word && !strcmp(attribute->word, word);
}

static int is_at_least(const conformance_attribute *attribute, int64_t least) {
    if (!attribute || !attribute->integers) return 0;
    for (int64_t i = 0; i < attribute->count; i++)
        if (attribute->integers[i] < least) return 0;
    return 1;
}

/* One number, or one for each axis. 0 if it is neither, or not positive. */
static int64_t step_of(const conformance_attribute *steps, int dims, int axis) {
    if (!is_at_least(steps, 1)) return 0;
    if (!steps->rank) return steps->integers[0];
    return steps->rank == 1 && steps->count == dims ? steps->integers[axis] : 0;
}

/* The padding on one side of an axis; negative if it has none of the documented forms. */
static int64_t pad_of(const Conv *c, const conformance_attribute *padding, int axis, int side) {
    const Axis *a = &c->axes[AXES - c->dims + axis];
    const int64_t *pads, *channels;
    if (is_word(padding, "VALID")) return 0;
    if (is_word(padding, "SAME")) {
        int64_t all = (a->in - 1) / a->stride * a->stride + (a->taps - 1) * a->dilation + 1 - a->in;
        return all > 0 ? (all + side) / 2 : 0;
    }
    if (!is_at_least(padding, 0)) return -1;
    pads = padding->integers;
    if (!padding->rank) return pads[0];
    if (padding->rank == 1 && padding->count == c->dims) return pads[axis];
    if (padding->rank == 1) return padding->count == 2 * c->dims ? pads[2 * axis + side] : -1;
    if (padding->rank > 2 || padding->shape[0] != c->dims + 2 || padding->shape[1] != 2) return -1;
    channels = pads + (c->channels_last ? 2 * c->dims + 2 : 2);
    if (pads[0] || pads[1] || channels[0] || channels[1]) return -1;
    return pads[2 * (axis + 2 - c->channels_last) + side];
}

static int read_axis(const conformance_operation *op, Conv *c, int axis) {
    const conformance_attribute *padding = conformance_attr(op, "padding");
    Axis *a = &c->axes[AXES - c->dims + axis];
    int64_t after, room;
    a->in = c->x->shape[axis + 2 - c->channels_last];
    a->taps = c->weight->shape[axis + 2];
    a->stride = step_of(conformance_attr(op, "stride"), c->dims, axis);
    a->dilation = step_of(conformance_attr(op, "dilation"), c->dims, axis);
    if (!a->stride || !a->dilation) return REFUSE("the stride or the dilation is invalid");
    if (a->taps - 1 > LIMIT / a->dilation) return DECLINE("the dilation is too large");
    a->before = pad_of(c, padding, axis, 0);
    after = pad_of(c, padding, axis, 1);
    if (a->before < 0 || after < 0) return REFUSE("the padding is invalid");
    if (a->before > LIMIT || after > LIMIT) return DECLINE("the padding is too large");
    room = a->before + a->in + after - (a->taps - 1) * a->dilation - 1;
    if (!a->in || room < 0) return REFUSE("no window fits");
    a->out = room / a->stride + 1;
    return CONFORMANCE_OK;
}

static int read_conv(const conformance_operation *op, Conv *c) {
    static const char *const LAYOUTS[AXES][2] = {
        {"NCL", "NLC"}, {"NCHW", "NHWC"}, {"NCDHW", "NDHWC"}};
    const conformance_attribute *layout = conformance_attr(op, "data_format");
    const conformance_tensor *x = conformance_input(op, "x", 0);
    const conformance_tensor *weight = conformance_input(op, "weight", 0);
    const conformance_tensor *bias = conformance_input(op, "bias", 0);
    const Axis unit = {1, 1, 1, 1, 1, 0};
    int status = CONFORMANCE_OK;
    *c = (Conv){x, weight, bias, op->name[strlen("conv")] - '0', 0, 0, 0, 0, 0, {unit, unit, unit}};
    c->channels_last = is_word(layout, LAYOUTS[c->dims - 1][1]);
    if (!is_word(layout, LAYOUTS[c->dims - 1][c->channels_last])) return REFUSE("no such layout");
    if (x->rank != c->dims + 2 || weight->rank != x->rank) return REFUSE("a rank is wrong");
    if (!is_float(x) || weight->dtype != x->dtype || (bias && bias->dtype != x->dtype))
        return DECLINE("only one floating-point type");
    c->batch = x->shape[0];
    c->channels = x->shape[c->channels_last ? x->rank - 1 : 1];
    c->filters = weight->shape[0];
    c->groups = step_of(conformance_attr(op, "groups"), 1, 0);
    if (!c->groups || !weight->count || c->filters % c->groups ||
        c->channels != c->groups * weight->shape[1])
        return REFUSE("the groups, the channels and the filters do not fit");
    if (bias && (bias->rank != 1 || bias->count != c->filters))
        return REFUSE("the bias does not fit");
    for (int axis = 0; axis < c->dims && !status; axis++) status = read_axis(op, c, axis);
    return status;
}

int conv_infer(const conformance_operation *op) {
    int64_t shape[AXES + 2];
    Conv c;
    int status = read_conv(op, &c);
    if (status) return status;
    shape[0] = c.batch;
    shape[c.channels_last ? c.dims + 1 : 1] = c.filters;
    for (int axis = 0; axis < c.dims; axis++)
        shape[axis + 2 - c.channels_last] = c.axes[AXES - c.dims + axis].out;
    return op->declare(c.x->dtype, c.dims + 2, shape);
}

/* Computing, on copies in double that have their channels first */

/* Where an element of such a copy lies in its tensor. */
static int64_t stored_at(const conformance_tensor *tensor, int channels_last, int64_t at) {
    int64_t channels, image, plane;
    if (!channels_last) return at;
    channels = tensor->shape[tensor->rank - 1];
    image = tensor->count / tensor->shape[0];
    plane = image / channels;
    return at / image * image + at % plane * channels + at % image / plane;
}

static void widen(double *to, const conformance_tensor *from, int channels_last) {
    for (int64_t at = 0; at < from->count; at++)
        to[at] = (double)load(from, stored_at(from, channels_last, at));
}

static void narrow(const conformance_tensor *to, const double *from, int channels_last) {
    for (int64_t at = 0; to && at < to->count; at++)
        store(to, stored_at(to, channels_last, at), from[at]);
}

static int64_t source(const Axis *a, int64_t out, int64_t tap) {
    int64_t at = out * a->stride + tap * a->dilation - a->before;
    return at < a->in ? at : -1;
}

/* One tap, from one plane of x to one of y. With `dx` and `dw` it runs backward, and y is dout. */
static void apply_tap(const Axis *a, int64_t tap, double w, const double *x, double *y, double *dx,
                      double *dw) {
    int64_t line = tap / a[2].taps;
    int64_t taps[AXES] = {line / a[1].taps, line % a[1].taps, tap % a[2].taps};
    for (int64_t i = 0; i < a[0].out; i++)
        for (int64_t j = 0; j < a[1].out; j++) {
            int64_t deep = source(a, i, taps[0]), down = source(a + 1, j, taps[1]);
            int64_t row = deep < 0 || down < 0 ? -1 : (deep * a[1].in + down) * a[2].in;
            for (int64_t k = 0; k < a[2].out; k++, y++) {
                int64_t along = source(a + 2, k, taps[2]);
                if (row < 0 || along < 0) continue;
                if (dx) {
                    dx[row + along] += w * *y;
                    *dw += x[row + along] * *y;
                } else *y += w * x[row + along];
            }
        }
}

static void walk(const Conv *c, const double *x, const double *w, double *y, double *dx, double *dw,
                 double *db) {
    const Axis *a = c->axes;
    int64_t in = a[0].in * a[1].in * a[2].in, out = a[0].out * a[1].out * a[2].out;
    int64_t taps = a[0].taps * a[1].taps * a[2].taps, channels = c->channels / c->groups;
    for (int64_t n = 0; n < c->batch; n++)
        for (int64_t filter = 0; filter < c->filters; filter++, y += out) {
            int64_t first = n * c->channels + filter / (c->filters / c->groups) * channels;
            for (int64_t term = 0; term < channels * taps; term++) {
                int64_t plane = (first + term / taps) * in, at = filter * channels * taps + term;
                apply_tap(a, term % taps, w[at], x + plane, y, dx ? dx + plane : NULL,
                          dx ? dw + at : NULL);
            }
            for (int64_t at = 0; c->bias && at < out; at++) {
                if (dx) db[filter] += y[at];
                else y[at] += (double)load(c->bias, filter);
            }
        }
}

/* `result` is the output, or else dout. */
static int convolve(const conformance_operation *op, const conformance_tensor *result, int back) {
    double *x, *w, *y, *dx = NULL, *dw = NULL, *db = NULL;
    int64_t inputs;
    Conv c;
    int status = read_conv(op, &c);
    if (status) return status;
    inputs = c.x->count + c.weight->count;
    x = (double *)calloc((size_t)(inputs + result->count + back * (inputs + c.filters)), sizeof *x);
    if (!x) return conformance_say(op->message, CONFORMANCE_FAILED, "out of memory");
    w = x + c.x->count;
    y = w + c.weight->count;
    widen(x, c.x, c.channels_last);
    widen(w, c.weight, 0);
    if (back) {
        widen(y, result, c.channels_last);
        dx = y + result->count;
        dw = dx + c.x->count;
        db = dw + c.weight->count;
    }
    walk(&c, x, w, y, dx, dw, db);
    if (back) { /* a gradient that is not wanted has no output */
        narrow(conformance_output(op, "x", 0), dx, c.channels_last);
        narrow(conformance_output(op, "weight", 0), dw, 0);
        narrow(conformance_output(op, "bias", 0), db, 0);
    } else narrow(result, y, c.channels_last);
    free(x);
    return CONFORMANCE_OK;
}

int conv(const conformance_operation *op) { return convolve(op, op->outputs[0]->tensor, 0); }

int conv_grad(const conformance_operation *op) {
    return convolve(op, conformance_input(op, "dout", 0), 1);
}
