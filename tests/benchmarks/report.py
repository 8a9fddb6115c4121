def compare(measure, ours, theirs, target, unit="ms", *more):
    """One row. Times are better when lower, and rates when higher."""
    ratio = theirs / ours if unit != "/s" else ours / theirs
    verdict = "met" if ratio >= target else "MISSED"
    figures = (f"{_cell(float(x))} {unit}" for x in (ours, theirs))
    row(measure, *figures, f"{ratio:.3g}×", f"{target}×, {verdict}", *more)


def row(*cells):
    print("|", " | ".join(map(_cell, cells)), "|", flush=True)


def _cell(value):
    if not isinstance(value, float):
        return str(value)
    return f"{value:.2g}" if value < 10 else f"{value:,.0f}"
