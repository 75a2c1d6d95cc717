# The bound and the comparison in one pass.

cdef index _other_terms(wide* terms, Walk* walk, int front) noexcept nogil:
    """For each element of a row, the product of the other axes' numbers of terms."""
    cdef index axis, i, j, count = 1
    cdef wide factor
    terms[0] = 1
    for axis in range(AXES - 1, -1, -1):
        if axis != front:
            for i in range(walk.size[axis] - 1, -1, -1):
                factor = walk.rows[axis].terms[walk.start[axis] + i] if walk.rows[axis] else 1
                for j in range(count):
                    terms[i * count + j] = terms[j] * factor
            count *= walk.size[axis]
    return count


cdef inline wide _integer_excess(wide got, wide exact, wide radius, Rule* rule) noexcept nogil:
    """integers.py has the rule."""
    cdef wide low, high, least = <wide>rule.low, most = <wide>rule.high
    if wide is double:
        low = min(floor(exact + rule.snap), rint(exact - radius))
        high = max(ceil(exact - rule.snap), rint(exact + radius))
    else:
        low = min(floorl(exact + rule.snap), rintl(exact - radius))
        high = max(ceill(exact - rule.snap), rintl(exact + radius))
    low, high = min(max(low, least), most), min(max(high, least), most)
    exact = min(max(exact, low), high)
    if got == exact:
        return 0
    # The bound may be -0.0, so the sign comes off last.
    return _abs(<wide>((got - exact) / ((high if got > exact else low) - exact)))


cdef wide _worst_of_tile(
    wide worst, wide* got, wide* sums, wide* terms, Walk* walk, Rule* rule
) noexcept nogil:
    """The larger of `worst` and the tile's errors as fractions of their bounds, or infinity."""
    cdef int front = walk.order[walk.passes - 1]
    cdef index i, j, worse, room = walk.room, row = _other_terms(terms, walk, front)
    cdef wide own, roundings, radius, excess
    cdef wide unit = rule.unit, subnormal = rule.subnormal, extra = 2 * walk.passes
    for i in range(walk.size[front]):
        own, worse = walk.rows[front].terms[walk.start[front] + i], rule.integer
        for j in range(0 if worse else row):  # most rows hold nothing worse, and need no division
            roundings = own * terms[j] + extra
            radius = sums[2 * room + j] + roundings * (unit * sums[room + j] + subnormal)
            worse += not _abs(<wide>(got[j] - sums[j])) <= worst * radius
        for j in range(row if worse else 0):
            roundings = own * terms[j] + extra
            radius = sums[2 * room + j] + roundings * (unit * sums[room + j] + subnormal)
            if rule.integer:
                excess = _integer_excess(got[j], sums[j], radius, rule)
            else:
                excess = _abs(<wide>(got[j] - sums[j])) / radius
            if not excess <= 1:
                return INFINITY
            worst = max(worst, excess)
        got, sums = got + row, sums + row
    return worst


cdef double _worst(wide* tile, View x, View actual, Walk* walk, Rule* rule) except? -2 nogil:
    cdef wide worst = 0, limit = rule.limit
    cdef index j, beyond = 0
    _choose_step(walk, BOUND_TILE)
    while True:
        _enter(walk, 6, sizeof(wide))
        tile = <wide*>walk.buffers
        _load(tile, walk.order[0], x, &walk.shape[0], &walk.first[0], &walk.reach[0])
        for j in range(_count(walk.reach)):
            beyond += not _abs(tile[j]) < limit
        if beyond:
            return -1
        _bound_tile(tile + 3 * walk.room, tile, walk)
        _load(
            tile, walk.order[walk.passes - 1], actual, &walk.out_shape[0], &walk.start[0],
            &walk.size[0],
        )
        worst = _worst_of_tile(worst, tile, tile + 3 * walk.room, tile + walk.room, walk, rule)
        if worst > 1 or not _advance(walk):
            return <double>worst


def worst(array, list tables, output, tuple figures):
    """The worst error of `output` as a fraction of its bound, or infinity once that is above 1.

    None when an input is not below the limit, where other rules apply. `figures`: the unit
    roundoff, the smallest subnormal, the limit and, for integers, their range and the snap.
    """
    cdef View x = View(array), actual = View(output)
    cdef Walk walk
    cdef Rule rule
    cdef double found
    cdef char kind = _begin(&walk, x, actual, tables, COLUMNS)
    rule.unit, rule.subnormal, rule.limit = figures[:3]
    rule.integer = len(figures) > 3
    if rule.integer:
        rule.low, rule.high, rule.snap = <int64_t>figures[3], <int64_t>figures[4], figures[5]
    try:
        with nogil:
            if kind == b"d":
                found = _worst(<double*>NULL, x, actual, &walk, &rule)
            else:
                found = _worst(<extended*>NULL, x, actual, &walk, &rule)
    finally:
        free(walk.memory)
    return None if found < 0 else found
