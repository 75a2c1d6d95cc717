/* Vectors of GCC and Clang, and the few steps that AVX2 does much better than a loop. */

#ifdef __x86_64__
#define HAS_AVX2 (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
#else
#define HAS_AVX2 0
#endif

typedef float floats __attribute__((vector_size(32), aligned(4)));
typedef double doubles __attribute__((vector_size(32), aligned(8)));
typedef long long masks __attribute__((vector_size(32)));

#define ZERO_FLOATS ((floats){0})
#define ZERO_DOUBLES ((doubles){0})
#define ABS(v) ((doubles)((masks)(v) & 0x7fffffffffffffffLL))

#ifndef __AVX2__

#define SHUFFLES 0
#define MAX(a, b) ((doubles)((((a) > (b)) & (masks)(a)) | (~((a) > (b)) & (masks)(b))))
#define shuffle(to, of, places) ((void)0)
#define turn_floats(to, to_step, of, step) ((void)0)
#define turn_widening(to, to_step, of, step) ((void)0)
#define turn_doubles(to, to_step, of, step) ((void)0)

#else

#include <immintrin.h>
#include <stddef.h>

#define SHUFFLES 1
#define MAX _mm256_max_pd

/* Eight items of four bytes, from the eight at `of`. */
static inline void shuffle(void *to, const void *of, const void *places) {
    __m256i items = _mm256_loadu_si256(of);
    _mm256_storeu_si256(to, _mm256_permutevar8x32_epi32(items, _mm256_loadu_si256(places)));
}

/* The turn_ functions transpose four rows of four. */
static inline void columns_of(__m128 r[4], const float *of, ptrdiff_t step) {
    for (int k = 0; k < 4; k++) r[k] = _mm_loadu_ps(of + k * step);
    _MM_TRANSPOSE4_PS(r[0], r[1], r[2], r[3]);
}

static inline void turn_floats(float *to, ptrdiff_t to_step, const float *of, ptrdiff_t step) {
    __m128 columns[4];
    columns_of(columns, of, step);
    for (int k = 0; k < 4; k++) _mm_storeu_ps(to + k * to_step, columns[k]);
}

static inline void turn_widening(double *to, ptrdiff_t to_step, const float *of, ptrdiff_t step) {
    __m128 columns[4];
    columns_of(columns, of, step);
    for (int k = 0; k < 4; k++) _mm256_storeu_pd(to + k * to_step, _mm256_cvtps_pd(columns[k]));
}

static inline __m256d halves(const double *low, const double *high) {
    return _mm256_insertf128_pd(_mm256_castpd128_pd256(_mm_loadu_pd(low)), _mm_loadu_pd(high), 1);
}

static inline void turn_doubles(double *to, ptrdiff_t to_step, const double *of, ptrdiff_t step) {
    for (int k = 0; k < 4; k += 2) {
        __m256d even = halves(of + k, of + 2 * step + k);
        __m256d odd = halves(of + step + k, of + 3 * step + k);
        _mm256_storeu_pd(to + k * to_step, _mm256_unpacklo_pd(even, odd));
        _mm256_storeu_pd(to + (k + 1) * to_step, _mm256_unpackhi_pd(even, odd));
    }
}

#endif
