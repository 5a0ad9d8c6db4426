"""What vision is told about the printed set. Free of OpenCV."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class MarkerPlan:
    trays: tuple[tuple[int, ...], ...] = ()
    """Each tray's four corner markers."""
    seats: dict[int, int] = field(default_factory=dict)
    """Each seat's plate."""
    plates: frozenset[int] = frozenset()
    """Markers that are remembered while they are covered."""
    repeated: frozenset[int] = frozenset()
    """Markers that are printed many times."""
    carried: frozenset[int] = frozenset()
    """Markers that count only once the hand that brought them has let go."""
    sizes_mm: dict[int, float] = field(default_factory=dict)
    usual_mm: float = 15.0
    qr_prefix: str = ""
    """Other QR codes are not ours."""

    def size_mm(self, code: int) -> float:
        return self.sizes_mm.get(code, self.usual_mm)
