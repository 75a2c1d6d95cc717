/* Unpooling scatters `small` into `large`, and its gradient gathers it back. */
#include <string.h>

#include "elements.h"

static int64_t channel_size(const conformance_tensor *tensor) {
    int64_t size = 1;
    for (int place = 2; place < tensor->rank; place++) size *= tensor->shape[place];
    return size;
}

static int unpool(const conformance_call *call, const conformance_tensor *small,
                  const conformance_tensor *large) {
    const conformance_tensor *indices = call->indices;
    int64_t few = channel_size(small), many = channel_size(large);
    if (indices->dtype != CONFORMANCE_INT32 && indices->dtype != CONFORMANCE_INT64)
        return conformance_say(call->message, CONFORMANCE_REFUSED, "indices are not integers");
    if (indices->rank != small->rank ||
        memcmp(indices->shape, small->shape, small->rank * sizeof *small->shape))
        return conformance_say(call->message, CONFORMANCE_REFUSED, "indices have another shape");

    for (int64_t at = 0; at < small->count; at++) {
        real index = load(indices, at);
        int64_t position;
        if (index < 0 || index >= many)
            return conformance_say(call->message, CONFORMANCE_REFUSED, "an index is out of range");
        position = at / few * many + (int64_t)index;
        if (large == call->output) copy(large, position, small, at);
        else copy(small, at, large, position);
    }
    return CONFORMANCE_OK;
}

int conformance_unpool(const conformance_call *call) {
    memset(call->output->data, 0, call->output->count * call->output->item_size);
    return unpool(call, call->input, call->output);
}

int conformance_unpool_grad(const conformance_call *call) {
    return unpool(call, call->output, call->input);
}
