#include <string.h>

#include "conformance_kernels.h"

int conformance_reshape(const conformance_call *call) {
    const conformance_tensor *input = call->input;
    if (!call->inplace) memcpy(call->output->data, input->data, input->count * input->item_size);
    return CONFORMANCE_OK;
}

int conformance_reshape_grad(const conformance_call *call) { return conformance_reshape(call); }
