/* What a library implements for `conformance run -b ./libkernels.so`. C99 or C++.
 *
 * Define conformance_abi() and any of the other functions: conformance_find() serves every
 * operator. Calls come one at a time, on one thread. Resizing, unpooling and reshaping also have
 * functions of their own. Where a library has one, conformance_find() is not asked. Those get only
 * resolved arguments, so a case with an invalid size is unsupported.
 *
 * How this header grows: no number, field or function changes its meaning. New fields go at the end
 * of a struct, which the caller always allocates, and raise CONFORMANCE_ABI. A library is never
 * given a call that needs a later version than the one it was built with.
 */
#ifndef CONFORMANCE_KERNELS_H
#define CONFORMANCE_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#define CONFORMANCE_ABI 2
#define CONFORMANCE_MESSAGE_SIZE 256
#define CONFORMANCE_MAX_RANK 32
#define CONFORMANCE_NONE INT64_MIN /* None as an item of a list of integers */

#ifdef __GNUC__
#define CONFORMANCE_EXPORT __attribute__((visibility("default")))
#else
#define CONFORMANCE_EXPORT
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum conformance_status {
    CONFORMANCE_OK = 0,          /* every element of each output is written */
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

/* reshape, op_reshape and op_reshape2: the same bits in another shape. XShape is not asked for. */
CONFORMANCE_EXPORT int conformance_reshape(const conformance_call *call);
CONFORMANCE_EXPORT int conformance_reshape_grad(const conformance_call *call);

/* Any operator, by its name. Since ABI 2. */

/* An input or an output. The tensors of a list follow each other, under one name. */
typedef struct conformance_operand {
    const char *name;
    const conformance_tensor *tensor;
} conformance_operand;

/* A word, or numbers: one (rank 0), a list (rank 1) or a list of lists. A flag is 0 or 1. */
typedef struct conformance_attribute {
    const char *name;
    const char *word;        /* in UTF-8; NULL for numbers */
    const double *numbers;   /* NULL for a word */
    const int64_t *integers; /* the same values; NULL unless all are integers */
    const int64_t *shape;
    int64_t count; /* of numbers */
    int32_t rank;
    int32_t tensor_dtype; /* a conformance_dtype if the case gave the numbers in tensors; else 0 */
} conformance_attribute;

/* Names and defaults are those of Paddle's Python API. Defaults are filled in, and what is absent
 * or None is left out. A number that stands in an input's place is an attribute of that name.
 * An attribute has the form that the case gave it, so `stride` may be one number or a list.
 * Return CONFORMANCE_UNSUPPORTED for a value that you do not implement.
 * Nothing but the outputs' data and the message may be written, and nothing outlives the call. */
typedef struct conformance_operation {
    char *message;    /* CONFORMANCE_MESSAGE_SIZE bytes, to say why not OK */
    const char *name; /* as conformance_find() was given it */
    const conformance_operand *const *inputs;
    const conformance_attribute *const *attributes;
    const conformance_operand *const *outputs; /* in the operator's order; NOT cleared */
    int32_t input_count, attribute_count, output_count;

    /* Only in NAME_infer: states the next output. Returns a status. */
    int (*declare)(int32_t dtype, int32_t rank, const int64_t *shape);
} conformance_operation;

typedef int (*conformance_kernel)(const conformance_operation *op);

/* The kernel of this name, or NULL if the library has none. For an operator NAME it is asked for:
 *
 *   NAME        writes the outputs. The attributes also hold what a front end would work out, such
 *               as `channels_last` or a pooling's `pads`, unless the call is invalid or left open.
 *   NAME_grad   also has the input `dout`, once for each floating-point output. It has an output
 *               for each gradient that is wanted, under the name of its input. It is not given the
 *               forward result.
 *   NAME_infer  optional. It runs before NAME, with no outputs and only the case's own attributes,
 *               and may read the inputs. It refuses an invalid call, or declares every output.
 *               It may leave a refusal, as of a bad index, to NAME.
 *               Without it, NAME gets only valid calls, and outputs of the right types and shapes.
 */
CONFORMANCE_EXPORT conformance_kernel conformance_find(const char *name);

static inline int conformance_same(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return *a == *b;
}

static inline const conformance_tensor *conformance_among(
    const conformance_operand *const *operands, int32_t count, const char *name, int32_t place) {
    for (int32_t i = 0; i < count; i++)
        if (conformance_same(operands[i]->name, name) && place-- == 0) return operands[i]->tensor;
    return NULL;
}

/* These three give NULL for what the call does not have. `place` is 0, but in a list. */
static inline const conformance_tensor *conformance_input(const conformance_operation *op,
                                                          const char *name, int32_t place) {
    return conformance_among(op->inputs, op->input_count, name, place);
}

static inline const conformance_tensor *conformance_output(const conformance_operation *op,
                                                           const char *name, int32_t place) {
    return conformance_among(op->outputs, op->output_count, name, place);
}

static inline const conformance_attribute *conformance_attr(const conformance_operation *op,
                                                            const char *name) {
    for (int32_t i = 0; i < op->attribute_count; i++)
        if (conformance_same(op->attributes[i]->name, name)) return op->attributes[i];
    return NULL;
}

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
