# The map alone.

cdef inline void _sum_row(
    real* out, real* tile, index row, index* source, real* weights, index taps
) noexcept nogil:
    """A vector may run past its row, into one that is written later or into the slack."""
    cdef index j = 0, tap
    cdef floats a, b
    cdef doubles c, d
    cdef extended e
    cdef real* read
    while j < row:
        a = b = ZERO_FLOATS
        c = d = ZERO_DOUBLES
        e = 0
        for tap in range(taps):
            read = tile + source[tap] * row + j
            if real is float:
                a += weights[tap] * (<floats*>read)[0]
                b += weights[tap] * (<floats*>read)[1]
            elif real is double:
                c += weights[tap] * (<doubles*>read)[0]
                d += weights[tap] * (<doubles*>read)[1]
            else:
                e += weights[tap] * read[0]
        if real is float:
            (<floats*>(out + j))[0], (<floats*>(out + j))[1] = a, b
        elif real is double:
            (<doubles*>(out + j))[0], (<doubles*>(out + j))[1] = c, d
        else:
            out[j] = e
        j += 1 if real is extended else 2 * sizeof(floats) // sizeof(real)


cdef void _sum_rows(real* out, real* tile, index row, Walk* walk, int axis) noexcept nogil:
    cdef Rows* rows = walk.rows[axis]
    cdef index i, start, taps
    tile -= walk.first[axis] * row
    for i in range(walk.start[axis], walk.start[axis] + walk.size[axis]):
        start, taps = rows.starts[i], rows.starts[i + 1] - rows.starts[i]
        if taps == 2:  # as a constant, so that this loop is unrolled
            _sum_row(out, tile, row, rows.source + start, <real*>rows.numbers + start, 2)
        else:
            _sum_row(out, tile, row, rows.source + start, <real*>rows.numbers + start, taps)
        out += row


cdef int _apply(real* out, real* x, Walk* walk) except -1 nogil:
    cdef index[AXES] size, to, of
    cdef real* tile
    cdef real* sums
    cdef int number, axis
    _choose_step(walk, MAP_TILE // sizeof(real))
    while True:
        _enter(walk, 2, sizeof(real))
        tile, sums, size = <real*>walk.buffers, <real*>walk.buffers + walk.room, walk.reach
        _lay_out(size, walk.order[0], to)
        _copy(tile, &to[0], x + _corner(walk.shape, walk.first, of), &of[0], &size[0])
        for number in range(walk.passes):
            axis = walk.order[number]
            if number:
                _turn(tile, axis, sums, walk.order[number - 1], &size[0])
            _sum_rows(sums, tile, _count(size) // size[axis], walk, axis)
            size[axis] = walk.size[axis]
        _store(out, sums, walk)
        if not _advance(walk):
            return 0


def apply(array, list tables, result):
    """The map with one weight for each entry. The arrays and the weights have one type."""
    cdef View x = View(array), out = View(result)
    cdef Walk walk
    cdef char kind = _begin(&walk, x, out, tables, 1)
    if not kind == x.kind == out.kind or kind not in b"fdg":
        raise TypeError("the arrays and the weights differ in type")
    try:
        with nogil:
            if kind == b"f":
                _apply(<float*>out.data, <float*>x.data, &walk)
            elif kind == b"d":
                _apply(<double*>out.data, <double*>x.data, &walk)
            else:
                _apply(<extended*>out.data, <extended*>x.data, &walk)
    finally:
        free(walk.memory)
