def compare(measure, ours, theirs, target, unit="ms"):
    """One row. Times are better when lower, and rates when higher."""
    ratio = theirs / ours if unit != "/s" else ours / theirs
    verdict = "met" if ratio >= target else "MISSED"
    figures = f"{ours:,.{3 if ours < 1 else 0 if ours > 50 else 1}f} {unit} | {theirs:,.{3 if theirs < 1 else 0}f} {unit}"
    print(f"| {measure} | {figures} | {ratio:.1f}× | {target}×, {verdict} |", flush=True)


def row(*cells):
    print(
        "|",
        " | ".join(
            f"{c:,.{2 if c < 10 else 0}f}" if isinstance(c, float) else str(c) for c in cells
        ),
        "|",
        flush=True,
    )
