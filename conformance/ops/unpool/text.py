"""The definition of unpooling, in words."""

DEFINITION = """
Each value of `x` at the flat position that its index gives, and zeros elsewhere.

A position counts within its own channel. An output length is
`(n-1)*stride + kernel_size - 2*padding`. `output_size`, spatial or whole, may move it by less than
a stride. Where indices repeat, any one value may win. The gradient has no choice: it is
`dx[i] = dout[indices[i]]`.

Open: a kernel or stride below 1, negative padding, an empty spatial axis, and an `output_size` with
another batch or channel count.
"""
