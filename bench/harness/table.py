"""Results, as rows of a Markdown table."""

from dataclasses import dataclass

HEADER = "| Work | Loopscape | Beside | Its figure | Ratio | Target |\n|---|--:|---|--:|--:|---|"


@dataclass(frozen=True)
class Row:
    work: str
    ours: float
    peer: str
    theirs: float
    unit: str
    ratio: float
    target: str
    met: bool

    def __str__(self) -> str:
        ours, theirs = (f"{figure(value)} {self.unit}" for value in (self.ours, self.theirs))
        target = self.target if self.met else f"{self.target}, **missed**"
        return f"| {self.work} | {ours} | {self.peer} | {theirs} | {self.ratio:.2f} | {target} |"


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def faster(work: str, ours: float, peer: str, theirs: float, times: float) -> Row:
    """CPU time, in which the peer should take `times` as long."""
    ratio = theirs / ours
    return Row(work, ours, peer, theirs, "CPU ms", ratio, f"{times:g}x faster", ratio >= times)


def within(work: str, ours: float, peer: str, theirs: float, unit: str, share: float) -> Row:
    """A figure that should be at most `share` of the other."""
    ratio = ours / theirs
    return Row(work, ours, peer, theirs, unit, ratio, f"at most {share:g}", ratio <= share)
