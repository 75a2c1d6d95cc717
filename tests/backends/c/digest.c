/* Every operator, declined with a digest of all that its kernel was given. */
#include <stdio.h>
#include <string.h>

#include "conformance_kernels.h"

static uint32_t sum;

static void add(const void *data, int64_t size) {
    for (int64_t i = 0; data && i < size; i++) sum = sum * 31 + ((const unsigned char *)data)[i];
    sum = sum * 31 + !data;
}

static void add_text(const char *text) { add(text, text ? (int64_t)strlen(text) : 0); }

static void add_operands(const conformance_operand *const *operands, int count, int with_data) {
    for (int i = 0; i < count; i++) {
        const conformance_tensor *tensor = operands[i]->tensor;
        add_text(operands[i]->name);
        add(&tensor->dtype, 4);
        add(tensor->shape, 8 * tensor->rank);
        add(tensor->data, with_data * tensor->count * tensor->item_size);
    }
}

static int digest(const conformance_operation *op) {
    sum = 0;
    add_text(op->name);
    add_operands(op->inputs, op->input_count, 1);
    add_operands(op->outputs, op->output_count, 0);
    for (int i = 0; i < op->attribute_count; i++) {
        const conformance_attribute *attribute = op->attributes[i];
        add_text(attribute->name);
        add_text(attribute->word);
        add(attribute->numbers, 8 * attribute->count);
        add(attribute->integers, 8 * attribute->count);
        add(attribute->shape, 8 * attribute->rank);
        add(&attribute->tensor_dtype, 4);
    }
    sprintf(op->message, "saw %lu", (unsigned long)sum);
    return CONFORMANCE_UNSUPPORTED;
}

int conformance_abi(void) { return CONFORMANCE_ABI; }

conformance_kernel conformance_find(const char *name) {
    return strstr(name, "_infer") ? NULL : digest;
}
