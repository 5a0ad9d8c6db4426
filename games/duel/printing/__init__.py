"""What the duel prints. The modules in here load ReportLab, so they are imported only to print."""

from gamekit.cards.print_sets import PrintSet

PRINT_SETS = (
    PrintSet(
        "duel",
        "Duel cards",
        "Champions, events and tokens, with both players' plates.",
        "games.duel.printing.sheets:DuelSheets",
        deck="duel",
    ),
)
