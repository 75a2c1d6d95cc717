"""The definitions of resizing, in words."""

INTERPOLATE = """
`x`, resized along each spatial axis by a nearest, linear, cubic or area filter.

A scale `s` takes the length `n` to `m = floor(n * s)`, multiplied in float64 with `s` as stored. An
empty batch is valid.

Optional: `nearest` on rank 3, `area` with a scale, and one number as `size`.

Open: no channels, and bool or complex data. So are a size with a scale (`size-and-scale`), and
`align_corners` with `nearest` (`corners-with-nearest`), which Paddle documents and refuses. An
`expect: {error: ...}` of such a case has no effect.
"""
OPERATOR = """
The first of `SizeTensor`, `OutSize`, `Scale`, `scale` and `out_d`, `out_h`, `out_w` that is present
sets both the size and the ratio. A scale `s` takes the length `n` to `m = floor(n * s)`. One scale
serves all the axes, and a `scale` of 0 is absent. Nearest with aligned corners takes
`floor(r*i + 0.5)`.

Open: an invalid scale that a size overrides, another layout, an `align_mode` other than 0 and 1, no
channels, and bool or complex data.
"""
FILTERS = """
The ratio `r` is `(n-1)/(m-1)` with aligned corners (0 if `m` is 1), `1/s` for a scale that is not
recomputed, and `n/m` otherwise. The gradient is the adjoint. Output `i` is:

    nearest    ranks 4, 5. Input floor(r*i)
    linear     rank 3; bilinear is for rank 4, and trilinear for 5. The two inputs around
               r*(i+0.5) - 0.5, or around r*i with aligned corners or align_mode 1. The
               coordinate is clamped to [0, n-1]
    bicubic    rank 4. Keys' kernel with a = -0.75 at the same coordinate, whatever
               align_mode is. Tap indices are clamped, and the coordinate is not
"""
MORE_FILTERS = """
`area`, on ranks 3 to 5, is the mean of `[floor(i*n/m), ceil((i+1)*n/m))`, whatever the flags are.
`antialias`, on rank 4, takes Pillow's triangle or cubic (a = -0.5) around `r*(i+0.5) - 0.5`,
widened by `r` if that is above 1. It drops the taps outside, and renormalises the rest.
"""
BOUND = """
Bound: a coordinate `c` is off by at most `4u(|c| + 1)`, which moves a weight `w` by `D`. Computing
the weight costs `eu` more, where `e` is 2 for a linear filter, 32 for Horner's rule on a cubic, and
0 for area. Antialiasing adds 5 for the filter's argument, and the error of the sum that it divides
by. Start with `y = x`, `M = |x|` and `E = 0`. With `W = |w| + max|D|`, each of the `d` axes sums
over its taps:

    y' = sum(w y)     M' = sum(W M)     E' = sum(W E) + max|sum(D y)| + eu sum(M)
    radius = E + (K + 2d) (uM + the least subnormal), for K terms in all

In the gradient each term has a coordinate of its own, so it takes `sum(max|D| |y|)`. A half type
adds four of its own roundoffs times `M` or, for a plain linear filter, times the sum of the taps'
magnitudes. An integer may be the floor or the ceiling of the exact value, saturated, or the nearest
integer to anything within the radius.

`nearest` copies bits. Within rounding of a boundary it may take either neighbour, unless the ratio
is a power of two or `c` is 0. The gradient must agree with the output.

A tap may pass its NaN on even at weight 0, and must if its weight stays clear of 0. So it is with
an infinity, which may also give NaN. Overflow passes where a tap or `M` is above half the type's
maximum, or the taps' sum is above half the working type's. Subnormals may not be flushed.
"""
