# Walking over the tiles of an output, and copying them in and out.

cdef inline index _count(index* size) noexcept nogil:
    return size[0] * size[1] * size[2] * size[3] * size[4]


cdef void _choose_step(Walk* walk, index budget) noexcept nogil:
    """Halve the planes, then the longest axis, until a tile and what it reads are small."""
    cdef index span[AXES]
    cdef index half
    cdef int axis, longest
    walk.step = walk.out_shape
    while True:
        longest = -1
        for axis in range(AXES):
            span[axis] = <index>(<double>walk.step[axis] * walk.shape[axis] / walk.out_shape[axis])
            span[axis] = max(span[axis], walk.step[axis])
            if walk.step[axis] > 1 and longest != 0 and (longest < 0 or span[axis] > span[longest]):
                longest = axis
        if longest < 0 or _count(span) <= budget:
            return
        half = (walk.step[longest] + 1) // 2
        walk.step[longest] = (half + 15) // 16 * 16 if half > 16 else half  # whole vectors


cdef int _enter(Walk* walk, index buffers, index itemsize) except -1 nogil:
    """Find what the tile at `start` reads, and make room for it."""
    cdef index axis, entry, low, high, room = 1
    cdef Rows* rows
    for axis in range(AXES):
        walk.size[axis] = min(walk.step[axis], walk.out_shape[axis] - walk.start[axis])
        low, rows = walk.start[axis], walk.rows[axis]
        high = low + walk.size[axis] - 1
        if rows:
            low, high = walk.shape[axis] - 1, 0
            for entry in range(
                rows.starts[walk.start[axis]], rows.starts[walk.start[axis] + walk.size[axis]]
            ):
                low, high = min(low, rows.source[entry]), max(high, rows.source[entry])
        walk.first[axis], walk.reach[axis] = low, max(high - low + 1, 1)
        room *= max(walk.size[axis], walk.reach[axis])
    if room + SLACK > walk.room:
        free(walk.memory)
        walk.room = (room + SLACK) // 16 * 16 + 16
        walk.memory = <char*>calloc(buffers * walk.room + 64, itemsize)
        walk.buffers = walk.memory + (-<size_t>walk.memory & 63)
        if not walk.memory:
            with gil:
                raise MemoryError
    return 0


cdef bint _advance(Walk* walk) noexcept nogil:
    cdef int axis
    for axis in range(AXES - 1, -1, -1):
        walk.start[axis] += walk.step[axis]
        if walk.start[axis] < walk.out_shape[axis]:
            return True
        walk.start[axis] = 0
    return False


cdef void _lay_out(index* size, int front, index* strides) noexcept nogil:
    """Contiguous, with the axis `front` moved outermost."""
    cdef index axis, stride = 1
    for axis in range(AXES - 1, -1, -1):
        if axis != front:
            strides[axis] = stride
            stride *= size[axis]
    strides[front] = stride


cdef index _corner(index* shape, index* start, index* strides) noexcept nogil:
    _lay_out(shape, 0, strides)
    cdef index axis, offset = 0
    for axis in range(AXES):
        offset += start[axis] * strides[axis]
    return offset


cdef inline bint _transpose(
    real* to, index to_step, stored* of, index step, index rows, index columns
) noexcept nogil:
    """`to[i, j] = of[j, i]` by blocks, the last of which overlap. False for other types."""
    cdef index i, j, row, column
    for i in range(0, rows, 4):
        row = min(i, rows - 4)
        for j in range(0, columns, 4):
            column = min(j, columns - 4)
            if real is float and stored is float:
                turn_floats(to + row * to_step + column, to_step, of + column * step + row, step)
            elif real is double and stored is float:
                turn_widening(to + row * to_step + column, to_step, of + column * step + row, step)
            elif real is double and stored is double:
                turn_doubles(to + row * to_step + column, to_step, of + column * step + row, step)
            else:
                return False
    return True


cdef void _copy(
    real* to, index* to_strides, stored* of, index* strides, index* size
) noexcept nogil:
    """The two longest axes are the inner loops; one that is contiguous in `to` is innermost."""
    cdef index a = 0, b = 1, axis, i, j
    cdef index at[AXES]
    for axis in range(AXES):
        at[axis] = 0
        if size[axis] > size[a]:
            a, b = axis, a
        elif axis != a and size[axis] > size[b]:
            b = axis
    if to_strides[b] == 1 and size[b] >= 8:
        a, b = b, a
    cdef index count = size[a], to_step = to_strides[a], step = strides[a]
    cdef real* row
    cdef stored* read
    cdef bint turns = SHUFFLES and to_step == 1 and strides[b] == 1 and min(count, size[b]) >= 4
    while True:
        turns = turns and _transpose(to, to_strides[b], of, step, size[b], count)
        for i in range(0 if turns else size[b]):
            row, read = to + i * to_strides[b], of + i * strides[b]
            if to_step == 1 and step == 1:
                for j in range(count):
                    row[j] = <real>read[j]
            elif to_step == 1:
                for j in range(count):
                    row[j] = <real>read[j * step]
            else:
                for j in range(count):
                    row[j * to_step] = <real>read[j * step]
        for axis in range(AXES - 1, -2, -1):
            if axis < 0:
                return
            if axis != a and axis != b:
                at[axis] += 1
                if at[axis] < size[axis]:
                    to, of = to + to_strides[axis], of + strides[axis]
                    break
                to, of = to - (at[axis] - 1) * to_strides[axis], of - (at[axis] - 1) * strides[axis]
                at[axis] = 0


cdef void _load(
    wide* tile, int front, View array, index* shape, index* start, index* size
) noexcept nogil:
    cdef index[AXES] to, of
    cdef char* data = array.data + _corner(shape, start, of) * array.buffer.itemsize
    _lay_out(size, front, to)
    if array.kind == b"f":
        _copy(tile, &to[0], <float*>data, &of[0], size)
    elif array.kind == b"d":
        _copy(tile, &to[0], <double*>data, &of[0], size)
    elif array.kind == b"g":
        _copy(tile, &to[0], <extended*>data, &of[0], size)
    elif array.kind == b"B":
        _copy(tile, &to[0], <uint8_t*>data, &of[0], size)
    elif array.buffer.itemsize == 1:
        _copy(tile, &to[0], <int8_t*>data, &of[0], size)
    elif array.buffer.itemsize == 2:
        _copy(tile, &to[0], <int16_t*>data, &of[0], size)
    elif array.buffer.itemsize == 4:
        _copy(tile, &to[0], <int32_t*>data, &of[0], size)
    else:
        _copy(tile, &to[0], <int64_t*>data, &of[0], size)


cdef void _turn(real* to, int front, real* tile, int before, index* size) noexcept nogil:
    cdef index[AXES] new, old
    _lay_out(size, front, new)
    _lay_out(size, before, old)
    _copy(to, &new[0], tile, &old[0], size)


cdef void _store(real* out, real* tile, Walk* walk) noexcept nogil:
    cdef index[AXES] to, of
    _lay_out(walk.size, walk.order[walk.passes - 1], of)
    out += _corner(walk.out_shape, walk.start, to)
    _copy(out, &to[0], tile, &of[0], walk.size)
