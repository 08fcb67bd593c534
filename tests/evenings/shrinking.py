"""Finds the fewest steps that still go wrong."""


def shortest(steps, goes_wrong):
    """Leaves out ever smaller runs of steps, until no single one can be spared."""
    size = max(len(steps) // 2, 1)
    while True:
        before, start = len(steps), 0
        while start < len(steps):
            fewer = steps[:start] + steps[start + size :]
            if goes_wrong(fewer):
                steps = fewer
            else:
                start += size
        if size == 1 and len(steps) == before:
            return steps
        size = max(size // 2, 1)
