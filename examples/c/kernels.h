/* The kernels that conformance_find() gives. */
#ifndef KERNELS_H
#define KERNELS_H

#include "conformance_kernels.h"

int conv(const conformance_operation *op);
int conv_grad(const conformance_operation *op);
int conv_infer(const conformance_operation *op);
int softmax(const conformance_operation *op);
int softmax_grad(const conformance_operation *op);
int softmax_infer(const conformance_operation *op);

#define REFUSE(text) conformance_say(op->message, CONFORMANCE_REFUSED, text)
#define DECLINE(text) conformance_say(op->message, CONFORMANCE_UNSUPPORTED, text)

static inline int is_float(const conformance_tensor *tensor) {
    return tensor->dtype <= CONFORMANCE_FLOAT64;
}

#endif
