"""Long columns, a piece at a time.

Each step of a NumPy formula makes a new array. If those are short, they stay in the processor's
cache, so the formula runs about twice as fast and needs next to no memory.
"""

BLOCK = 32_768  # values


def blocks(n_rows: int, *, width: int = 1, size: int | None = None) -> list[slice]:
    """Slices that cover `n_rows` rows of `width` values, with about `size` values in each."""
    step = max(1, (size or BLOCK) // width)
    return [slice(start, start + step) for start in range(0, n_rows, step)]
