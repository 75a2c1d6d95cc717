"""The definition of grid_sample, in words."""

DEFINITION = """
`x`, of rank 4 or 5, read at the points that `grid` names.

The last axis of `grid` is (x, y) or (x, y, z), so the width comes first. On an axis of length `n`,
a number `g` gives the coordinate `c = (g+1)(n-1)/2` with aligned corners, and `c = ((g+1)n - 1)/2`
without. `padding_mode` turns it into a position `p`:

    zeros       c; pixels outside the input are 0
    border      c, clamped to [0, n-1]
    reflection  c, reflected about the places of g = -1 and g = 1, and then clamped

`bilinear` weighs pixel `j` by `max(1 - |p - j|, 0)` on each axis. `nearest` copies the nearest
pixel. Within rounding of a tie it may copy either, but the gradient must agree with the output.
There is no layer.

The gradient of `x` is the adjoint. That of `grid` is the derivative, and 0 for `nearest`. On a
pixel's centre, a clamp or a mirror, it may be anything between the slopes of the two sides. Where a
tap or `dout` is not finite, or their product may overflow, it may also be NaN or infinite.
`grad: [grid]` or `grad: [x]` asks for only one, which is another path in most kernels.

Open: integer data, a grid of another type, an empty spatial axis, NaN or infinity in the grid, a
coordinate that overflows, and a position whose error is above 1/8 of a pixel.

Bound: with `S = (|g| + 1)n/2 + 1`, a coordinate is off by at most `4uS`, or by `u(6S + 2n)` with
reflection. If that moves `p` by `m`, each weight `w` of a pixel within `1 + m` is off by
`D = m + 2u`. With products over the `d` axes, and sums over the `K` terms:

    radius = sum(|x| (prod(w + D) - prod(w)))
             + (K + 2d) (u sum(|x| prod(w + D)) + the least subnormal)

The gradient of `grid` has the same bound, with weights of 1 and -1 on its own axis, over all the
channels and with two more roundings. Half types, NaN, infinity and overflow are as for
`interpolate`.
"""
