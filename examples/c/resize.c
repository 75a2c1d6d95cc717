/* Resizing, one axis after another. Written to be read, not to be fast. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "elements.h"

enum { MAX_RANK = 5 };

typedef struct {
    const conformance_call *call;
    int64_t n, m; /* the lengths of x and of the forward output */
    double ratio;
} Axis;

/* The inputs that one output reads. They are clamped into the axis when they are read. */
typedef struct {
    int64_t first, last;
    double centre, width;
} Window;

static int64_t clamp(int64_t index, int64_t n) { return index < 0 ? 0 : index < n ? index : n - 1; }

static int first_spatial(const conformance_call *call) { return call->channels_last ? 1 : 2; }

static int64_t nearest(const Axis *axis, int64_t i) {
    return clamp((int64_t)floor(axis->ratio * i + (axis->call->align_corners ? 0.5 : 0)), axis->n);
}

static double coordinate(const Axis *axis, int64_t i) {
    const conformance_call *call = axis->call;
    int linear = call->mode == CONFORMANCE_LINEAR;
    double centred = axis->ratio * (i + 0.5) - 0.5, c;
    if (call->antialias) return centred;
    c = call->align_corners || (linear && call->align_mode == 1) ? axis->ratio * i : centred;
    return linear ? fmin(fmax(c, 0), axis->n - 1) : c;
}

static Window window_of(const Axis *axis, int64_t i) {
    const conformance_call *call = axis->call;
    Window window = {0, 0, 0, 1};
    if (call->mode == CONFORMANCE_NEAREST) {
        window.first = window.last = nearest(axis, i);
    } else if (call->mode == CONFORMANCE_AREA) {
        window.first = i * axis->n / axis->m;
        window.last = ((i + 1) * axis->n - 1) / axis->m;
    } else {
        double reach = call->mode == CONFORMANCE_CUBIC ? 2 : 1;
        window.centre = coordinate(axis, i);
        window.width = call->antialias ? fmax(axis->ratio, 1) : 1;
        window.first = (int64_t)floor(window.centre - reach * window.width) + 1;
        window.last = (int64_t)floor(window.centre + reach * window.width);
    }
    if (call->antialias) {
        window.first = clamp(window.first, axis->n);
        window.last = clamp(window.last, axis->n);
    }
    return window;
}

static real weight_of(const conformance_call *call, const Window *window, int64_t tap) {
    real d = fabsl((real)tap - window->centre) / window->width, a = call->antialias ? -0.5 : -0.75;
    if (call->mode == CONFORMANCE_LINEAR) return d < 1 ? 1 - d : 0;
    if (call->mode != CONFORMANCE_CUBIC) return 1;
    if (d <= 1) return ((a + 2) * d - (a + 3)) * d * d + 1;
    return d < 2 ? a * (d - 1) * (d - 2) * (d - 2) : 0;
}

/* Adds to `to` the map along one axis, or its adjoint. Both arrays are [outer, length, inner]. */
static void along(const Axis *axis, int adjoint, int64_t outer, int64_t inner, const real *from,
                  real *to) {
    for (int64_t i = 0; i < axis->m; i++) {
        Window window = window_of(axis, i);
        real total = 0;
        for (int64_t tap = window.first; tap <= window.last; tap++)
            total += weight_of(axis->call, &window, tap);
        for (int64_t tap = window.first; tap <= window.last; tap++) {
            real weight = weight_of(axis->call, &window, tap) / total;
            if (weight == 0) continue;
            for (int64_t row = 0; row < outer; row++) {
                int64_t x = (row * axis->n + clamp(tap, axis->n)) * inner;
                int64_t y = (row * axis->m + i) * inner;
                for (int64_t k = 0; k < inner; k++)
                    to[(adjoint ? x : y) + k] += weight * from[(adjoint ? y : x) + k];
            }
        }
    }
}

static int resample(const conformance_call *call, int adjoint) {
    const conformance_tensor *input = call->input, *output = call->output;
    int64_t shape[MAX_RANK];
    real *values;
    if (output->count == 0) return CONFORMANCE_OK;
    memcpy(shape, input->shape, input->rank * sizeof *shape);
    values = (real *)calloc(input->count, sizeof(real));
    for (int64_t at = 0; values && at < input->count; at++) values[at] = load(input, at);

    for (int k = 0; values && k < input->rank - 2; k++) {
        int place = first_spatial(call) + k;
        int64_t from = shape[place], to = output->shape[place], outer = 1, inner = 1;
        Axis axis = {call, adjoint ? to : from, adjoint ? from : to, call->ratios[k]};
        real *next;
        for (int d = 0; d < place; d++) outer *= shape[d];
        for (int d = place + 1; d < input->rank; d++) inner *= shape[d];
        next = (real *)calloc(outer * to * inner, sizeof(real));
        if (next) along(&axis, adjoint, outer, inner, values, next);
        free(values);
        values = next;
        shape[place] = to;
    }
    if (!values) return conformance_say(call->message, CONFORMANCE_FAILED, "out of memory");
    for (int64_t at = 0; at < output->count; at++) store(output, at, values[at]);
    free(values);
    return CONFORMANCE_OK;
}

/* Nearest must keep the bits of a NaN and the sign of a zero, so it does no arithmetic. */
static int copy_nearest(const conformance_call *call) {
    const conformance_tensor *input = call->input, *output = call->output;
    for (int64_t at = 0; at < output->count; at++) {
        int64_t rest = at, source = 0, stride = 1;
        for (int place = input->rank - 1; place >= 0; place--) {
            int k = place - first_spatial(call);
            int64_t i = rest % output->shape[place];
            if (k >= 0 && k < input->rank - 2) {
                Axis axis = {call, input->shape[place], output->shape[place], call->ratios[k]};
                i = nearest(&axis, i);
            }
            source += i * stride;
            stride *= input->shape[place];
            rest /= output->shape[place];
        }
        copy(output, at, input, source);
    }
    return CONFORMANCE_OK;
}

int conformance_resize(const conformance_call *call) {
    return call->mode == CONFORMANCE_NEAREST ? copy_nearest(call) : resample(call, 0);
}

int conformance_resize_grad(const conformance_call *call) { return resample(call, 1); }
