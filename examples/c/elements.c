#include "elements.h"

#include <math.h>
#include <string.h>

/* The two 16-bit types differ only in how many bits the fraction has. */
enum { FLOAT16_FRACTION = 10, BFLOAT16_FRACTION = 7, SIGN = 0x8000 };

static real from_half(int bits, int fraction) {
    int top = (SIGN - 1) >> fraction, exponent = (bits >> fraction) & top;
    int digits = bits & ((1 << fraction) - 1);
    double size;
    if (exponent == top) size = digits ? NAN : INFINITY;
    else if (exponent == 0) size = ldexp(digits, 1 - top / 2 - fraction);
    else size = ldexp(digits + (1 << fraction), exponent - top / 2 - fraction);
    return bits & SIGN ? -size : size;
}

static uint16_t to_half(double value, int fraction) {
    int top = (SIGN - 1) >> fraction, infinity = top << fraction, least = 1 - top / 2;
    int sign = signbit(value) ? SIGN : 0, exponent;
    double bits;
    if (isnan(value)) return SIGN - 1;
    if (isinf(value)) return (uint16_t)(sign | infinity);
    exponent = fabs(value) < ldexp(1, least) ? least : ilogb(value);
    /* A fraction that rounds up carries into the exponent, and from there to infinity. */
    bits = ldexp(exponent - least, fraction) + rint(ldexp(fabs(value), fraction - exponent));
    return (uint16_t)(sign | (bits < infinity ? (int)bits : infinity));
}

static int64_t saturated(real value, int64_t low, int64_t high) {
    return value <= low ? low : value >= high ? high : llrintl(value);
}

real load(const conformance_tensor *tensor, int64_t at) {
    const void *data = tensor->data;
    switch (tensor->dtype) {
    case CONFORMANCE_FLOAT16: return from_half(((const uint16_t *)data)[at], FLOAT16_FRACTION);
    case CONFORMANCE_BFLOAT16: return from_half(((const uint16_t *)data)[at], BFLOAT16_FRACTION);
    case CONFORMANCE_FLOAT32: return ((const float *)data)[at];
    case CONFORMANCE_FLOAT64: return ((const double *)data)[at];
    case CONFORMANCE_UINT8: return ((const uint8_t *)data)[at];
    case CONFORMANCE_INT8: return ((const int8_t *)data)[at];
    case CONFORMANCE_INT16: return ((const int16_t *)data)[at];
    case CONFORMANCE_INT32: return ((const int32_t *)data)[at];
    default: return ((const int64_t *)data)[at];
    }
}

void store(const conformance_tensor *tensor, int64_t at, real value) {
    void *data = tensor->data;
    switch (tensor->dtype) {
    case CONFORMANCE_FLOAT16: ((uint16_t *)data)[at] = to_half(value, FLOAT16_FRACTION); break;
    case CONFORMANCE_BFLOAT16: ((uint16_t *)data)[at] = to_half(value, BFLOAT16_FRACTION); break;
    case CONFORMANCE_FLOAT32: ((float *)data)[at] = (float)value; break;
    case CONFORMANCE_FLOAT64: ((double *)data)[at] = (double)value; break;
    case CONFORMANCE_UINT8: ((uint8_t *)data)[at] = saturated(value, 0, UINT8_MAX); break;
    case CONFORMANCE_INT8: ((int8_t *)data)[at] = saturated(value, INT8_MIN, INT8_MAX); break;
    case CONFORMANCE_INT16: ((int16_t *)data)[at] = saturated(value, INT16_MIN, INT16_MAX); break;
    case CONFORMANCE_INT32: ((int32_t *)data)[at] = saturated(value, INT32_MIN, INT32_MAX); break;
    default: ((int64_t *)data)[at] = saturated(value, INT64_MIN, INT64_MAX);
    }
}

real rounded(real value, int32_t dtype) {
    switch (dtype) {
    case CONFORMANCE_FLOAT16: return from_half(to_half(value, FLOAT16_FRACTION), FLOAT16_FRACTION);
    case CONFORMANCE_BFLOAT16:
        return from_half(to_half(value, BFLOAT16_FRACTION), BFLOAT16_FRACTION);
    case CONFORMANCE_FLOAT32: return (float)value;
    default: return value;
    }
}

void copy(const conformance_tensor *to, int64_t at, const conformance_tensor *from, int64_t source) {
    int64_t size = to->item_size;
    memcpy((char *)to->data + at * size, (const char *)from->data + source * size, (size_t)size);
}
