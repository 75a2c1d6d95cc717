"""The shape that a graph declares for its output, which later layers are built on."""

KIND = "declared-shape"
Shape = tuple[int, ...]  # with -1 for a length that is left open


def admits(declared: Shape, shape: Shape) -> bool:
    return len(declared) == len(shape) and all(
        n in (-1, m) for n, m in zip(declared, shape, strict=True)
    )
