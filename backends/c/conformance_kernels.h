/* What a library implements for `conformance run -b ./libkernels.so`. C99 or C++.
 *
 * Define conformance_abi() and any of the other functions. Calls come one at a time, on one thread.
 *
 * How this header grows: no number, field or function changes its meaning. New fields go at the end
 * of a struct, which the caller always allocates, and raise CONFORMANCE_ABI. A library is never
 * given a call that needs a later version than the one it was built with.
 */
#ifndef CONFORMANCE_KERNELS_H
#define CONFORMANCE_KERNELS_H

#include <stdint.h>

#define CONFORMANCE_ABI 1
#define CONFORMANCE_MESSAGE_SIZE 256

#ifdef __GNUC__
#define CONFORMANCE_EXPORT __attribute__((visibility("default")))
#else
#define CONFORMANCE_EXPORT
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum conformance_status {
    CONFORMANCE_OK = 0,          /* every element of the output is written */
    CONFORMANCE_UNSUPPORTED = 1, /* the library does not offer this type, mode or size */
    CONFORMANCE_REFUSED = 2,     /* the call is invalid, such as an index out of range */
    CONFORMANCE_FAILED = 3       /* no memory, a device error: never a right answer */
};

enum conformance_dtype {
    CONFORMANCE_FLOAT16 = 1,
    CONFORMANCE_BFLOAT16 = 2,
    CONFORMANCE_FLOAT32 = 3,
    CONFORMANCE_FLOAT64 = 4,
    CONFORMANCE_UINT8 = 5,
    CONFORMANCE_INT8 = 6,
    CONFORMANCE_INT16 = 7,
    CONFORMANCE_INT32 = 8,
    CONFORMANCE_INT64 = 9,
    CONFORMANCE_BOOL = 10,      /* one byte */
    CONFORMANCE_COMPLEX64 = 11, /* the real part first */
    CONFORMANCE_COMPLEX128 = 12
};

/* The rank tells linear, bilinear and trilinear apart. */
enum conformance_mode {
    CONFORMANCE_NEAREST = 1,
    CONFORMANCE_LINEAR = 2,
    CONFORMANCE_CUBIC = 3,
    CONFORMANCE_AREA = 4
};

/* Dense and row-major. `data` is aligned for one element, and is not NULL even if `count` is 0. */
typedef struct conformance_tensor {
    void *data;
    const int64_t *shape;
    int64_t count;     /* of elements */
    int32_t rank;      /* may be 0 */
    int32_t dtype;     /* a conformance_dtype */
    int32_t item_size; /* in bytes */
} conformance_tensor;

/* For a gradient, `input` is dout and `output` is dx; the rest is as in the forward call.
 * Fields that a function does not take are 0 or NULL. */
typedef struct conformance_call {
    char *message;                     /* CONFORMANCE_MESSAGE_SIZE bytes, to say why not OK */
    const conformance_tensor *input;   /* read-only */
    const conformance_tensor *output;  /* the input's type, the shape `out_shape`; NOT cleared */
    const conformance_tensor *indices; /* unpool; read-only */

    const double *ratios;  /* resize: input step per output step, for each spatial axis in order */
    int32_t mode;          /* resize: a conformance_mode */
    int32_t channels_last; /* resize: N...C and not NC... */
    int32_t align_corners; /* resize: `ratios` already allow for it */
    int32_t align_mode;    /* resize: 0 or 1 */
    int32_t antialias;     /* resize */

    int32_t inplace; /* reshape: the input and the output have the same `data` */
} conformance_call;

typedef struct conformance_info {
    char *message;       /* as in a call */
    const char *version; /* set either to a string that outlives the call, or leave it NULL */
    const char *device;
} conformance_info;

/* Required: return CONFORMANCE_ABI. */
CONFORMANCE_EXPORT int conformance_abi(void);

/* Runs once in each process, before any kernel. Anything but OK stops the run. */
CONFORMANCE_EXPORT int conformance_setup(conformance_info *info);

/* interpolate and op_*_interp, on ranks 3 to 5. On an axis of n inputs and m outputs, with the
 * ratio r, output i is:
 *
 *   nearest    input floor(r*i), or floor(r*i + 0.5) with align_corners; at most n - 1
 *   linear     sampled at r*(i + 0.5) - 0.5, or at r*i with align_corners or align_mode 1;
 *              the coordinate is clamped to [0, n - 1]
 *   cubic      likewise, but align_mode has no effect and the taps are clamped; a = -0.75
 *   area       the mean of [floor(i*n/m), ceil((i + 1)*n/m))
 *   antialias  the linear or cubic (a = -0.5) filter at r*(i + 0.5) - 0.5, widened by r if r > 1,
 *              over the taps that lie inside, with weights that sum to 1
 */
CONFORMANCE_EXPORT int conformance_resize(const conformance_call *call);
CONFORMANCE_EXPORT int conformance_resize_grad(const conformance_call *call);

/* max_unpool1d, 2d and 3d, channels first. Each value goes to the flat position within its channel
 * that `indices` gives, and the rest is 0. The gradient gathers. Both must refuse indices that are
 * out of range, neither int32 nor int64, or not in the shape of x. */
CONFORMANCE_EXPORT int conformance_unpool(const conformance_call *call);
CONFORMANCE_EXPORT int conformance_unpool_grad(const conformance_call *call);

/* reshape, op_reshape and op_reshape2: the same bits in another shape. */
CONFORMANCE_EXPORT int conformance_reshape(const conformance_call *call);
CONFORMANCE_EXPORT int conformance_reshape_grad(const conformance_call *call);

/* return conformance_say(call->message, CONFORMANCE_UNSUPPORTED, "only float32"); */
static inline int conformance_say(char *message, int status, const char *text) {
    int i = 0;
    for (; text[i] && i < CONFORMANCE_MESSAGE_SIZE - 1; i++) message[i] = text[i];
    message[i] = '\0';
    return status;
}

#ifdef __cplusplus
}
#endif

#endif
