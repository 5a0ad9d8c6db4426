"""What the duel prints. The modules in here load ReportLab, so they are imported only to print."""

from gamekit.cards.print_sets import PrintSet

PRINT_SETS = (
    PrintSet(
        "duel",
        "Duel cards",
        "The duel's cards, tokens and plates. Print on both sides, flipping on the long edge.",
        "games.duel.printing.sheets:DuelSheets",
        deck="duel",
        options=("backs", "own", "markers"),
    ),
)
