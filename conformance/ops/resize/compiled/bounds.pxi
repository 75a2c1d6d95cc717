# The map with its running bound. A tile is three buffers: values, sizes and errors.

cdef inline wide _abs(wide number) noexcept nogil:
    if wide is double:
        return fabs(number)
    else:
        return fabsl(number)


cdef inline lanes _magnitude(lanes numbers) noexcept nogil:
    if lanes is doubles:
        return ABS(numbers)
    else:
        return fabsl(numbers)


cdef inline void _bound_row(
    lanes* out, wide* tile, index row, index room, index* source, wide* numbers, index taps,
    bint together, bint opening,
) noexcept nogil:
    """In the `opening` pass, the tile holds only values."""
    cdef index j = 0, entry
    cdef lanes zero, value, size, error, down, up, read, magnitude
    cdef wide* at
    cdef wide* tap
    if (lanes is doubles and wide is double) or (lanes is extended and wide is extended):
        if lanes is doubles:
            zero = ZERO_DOUBLES
        else:
            zero = 0
        while j < row:
            value = size = error = down = up = zero
            for entry in range(taps):
                at, tap = tile + source[entry] * row + j, numbers + entry * COLUMNS
                read = (<lanes*>at)[0]
                magnitude = _magnitude(read) if opening else (<lanes*>(at + room))[0]
                value += tap[WEIGHT] * read
                size += tap[LARGEST] * magnitude
                error += tap[ROUNDING] * magnitude
                if not opening:
                    error += tap[LARGEST] * (<lanes*>(at + 2 * room))[0]
                if together:
                    down += tap[DOWN] * read
                    up += tap[UP] * read
                else:
                    down += tap[DOWN] * _magnitude(read)
            down, up = _magnitude(down), _magnitude(up)
            if lanes is doubles:
                error += MAX(down, up)
            else:
                error += down if down > up else up
            at = <wide*>out + j
            (<lanes*>at)[0], (<lanes*>(at + room))[0] = value, size
            (<lanes*>(at + 2 * room))[0] = error
            j += sizeof(lanes) // sizeof(wide)


cdef inline void _bound_rows(
    wide* out, wide* tile, index row, Walk* walk, int axis, bint together, bint opening
) noexcept nogil:
    cdef Rows* rows = walk.rows[axis]
    cdef index i, taps, room = walk.room
    cdef index* source
    cdef wide* numbers
    cdef wide[10] pair  # a copy that no store can touch, so that it stays in registers
    tile -= walk.first[axis] * row
    for i in range(walk.start[axis], walk.start[axis] + walk.size[axis]):
        source, taps = rows.source + rows.starts[i], rows.starts[i + 1] - rows.starts[i]
        numbers = <wide*>rows.numbers + rows.starts[i] * COLUMNS
        if wide is extended:
            _bound_row[extended, extended](
                out, tile, row, room, source, numbers, taps, together, opening
            )
        elif taps == 2 and together:
            memcpy(pair, numbers, sizeof(pair))
            _bound_row[doubles, double](
                <doubles*>out, tile, row, room, source, &pair[0], 2, True, opening
            )
        else:
            _bound_row[doubles, double](
                <doubles*>out, tile, row, room, source, numbers, taps, together, opening
            )
        out += row


cdef void _bound_tile(wide* sums, wide* tile, Walk* walk) noexcept nogil:
    cdef index[AXES] size = walk.reach
    cdef index number, part, row
    cdef int axis
    for number in range(walk.passes):
        axis = walk.order[number]
        row = _count(size) // size[axis]
        for part in range(3 if number else 0):
            _turn(
                tile + part * walk.room, axis, sums + part * walk.room, walk.order[number - 1],
                &size[0],
            )
        # With constant flags, each call becomes a loop of its own.
        if walk.rows[axis].together and number:
            _bound_rows(sums, tile, row, walk, axis, True, False)
        elif walk.rows[axis].together:
            _bound_rows(sums, tile, row, walk, axis, True, True)
        elif number:
            _bound_rows(sums, tile, row, walk, axis, False, False)
        else:
            _bound_rows(sums, tile, row, walk, axis, False, True)
        size[axis] = walk.size[axis]


cdef int _bound(wide* value, wide* size, wide* error, View x, Walk* walk) except -1 nogil:
    cdef wide* tile
    _choose_step(walk, BOUND_TILE)
    while True:
        _enter(walk, 6, sizeof(wide))
        tile = <wide*>walk.buffers
        _load(tile, walk.order[0], x, &walk.shape[0], &walk.first[0], &walk.reach[0])
        _bound_tile(tile + 3 * walk.room, tile, walk)
        _store(value, tile + 3 * walk.room, walk)
        _store(size, tile + 4 * walk.room, walk)
        _store(error, tile + 5 * walk.room, walk)
        if not _advance(walk):
            return 0


def bound(array, list tables, results):
    """Fills the three `results`: the map, its weighted magnitude, and its error so far."""
    cdef View x = View(array), a = View(results[0]), b = View(results[1]), c = View(results[2])
    cdef Walk walk
    cdef char kind = _begin(&walk, x, a, tables, COLUMNS)
    if kind != a.kind or kind not in b"dg":
        raise TypeError("the results and the tables differ in type")
    try:
        with nogil:
            if kind == b"d":
                _bound(<double*>a.data, <double*>b.data, <double*>c.data, x, &walk)
            else:
                _bound(<extended*>a.data, <extended*>b.data, <extended*>c.data, x, &walk)
    finally:
        free(walk.memory)
