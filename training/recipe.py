"""How much is drawn and trained, and from what."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Recipe:
    seed: int
    scenes: dict[str, int]
    """How many of each plan."""
    steps: dict[str, int]
    """Of each network's training."""
    start: str | None = None
    """A commit whose networks stand in for the stage `pips`, which takes the longest."""

    def shortened(self, share: float) -> "Recipe":
        return replace(
            self,
            scenes={name: max(8, round(count * share)) for name, count in self.scenes.items()},
            steps={name: max(2, round(count * share)) for name, count in self.steps.items()},
        )


SHIPPED = Recipe(
    seed=1,
    scenes={"any_dice": 7500, "numerals": 3500, "unusual_dice": 7500, "unusual_numerals": 4500}
    | {"tables": 4200, "lone_dice": 2400, "strange_tables": 1400},
    steps={"general finder": 4000, "general kinds": 8500, "general numerals": 10_000}
    | {"finder": 6000, "kinds": 13_500, "numerals": 16_000, "judge": 2500},
    start="96b789f",
)

FROM_NOTHING = Recipe(
    seed=1,
    scenes={"pips": 28_000, "mishaps": 24_000, "trays": 14_000}
    | {"any_dice": 16_000, "numerals": 6000, "unusual_dice": 12_000, "unusual_numerals": 6000}
    | {"tables": 12_000, "lone_dice": 6000, "strange_tables": 4000},
    steps={"first finder": 22_000, "close look": 15_000, "mishaps": 7000, "stacks": 30_000}
    | {"general finder": 10_000, "general kinds": 12_000, "general numerals": 10_000}
    | {"finder": 8000, "kinds": 20_000, "numerals": 20_000, "judge": 6000},
)
