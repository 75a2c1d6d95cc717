/* Elements of any real type, read and written as one wide type. */
#ifndef ELEMENTS_H
#define ELEMENTS_H

#include "conformance_kernels.h"

/* Where this is wider than double, it holds every int64. */
typedef long double real;

real load(const conformance_tensor *tensor, int64_t at);

/* Rounds to nearest. Integers saturate. */
void store(const conformance_tensor *tensor, int64_t at, real value);

/* As a tensor of this floating-point type would hold it. */
real rounded(real value, int32_t dtype);

/* The bits of one element, from one tensor to another of its type. */
void copy(const conformance_tensor *to, int64_t at, const conformance_tensor *from, int64_t source);

#endif
