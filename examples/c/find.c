/* The operators that this library has, besides resizing, unpooling and reshaping. */
#include <string.h>

#include "kernels.h"

static const struct {
    const char *name;
    conformance_kernel kernel;
} KERNELS[] = {
    {"conv1d", conv},     {"conv1d_grad", conv_grad},     {"conv1d_infer", conv_infer},
    {"conv2d", conv},     {"conv2d_grad", conv_grad},     {"conv2d_infer", conv_infer},
    {"conv3d", conv},     {"conv3d_grad", conv_grad},     {"conv3d_infer", conv_infer},
    {"softmax", softmax}, {"softmax_grad", softmax_grad}, {"softmax_infer", softmax_infer},
};

conformance_kernel conformance_find(const char *name) {
    for (size_t i = 0; i < sizeof KERNELS / sizeof *KERNELS; i++)
        if (!strcmp(name, KERNELS[i].name)) return KERNELS[i].kernel;
    return NULL;
}
