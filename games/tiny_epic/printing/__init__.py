"""What the RPG prints. The modules in here load ReportLab, so they are imported only to print."""

from gamekit.cards.print_sets import PrintSet

PRINT_SETS = (
    PrintSet(
        "heroes",
        "Hero cards",
        "Avatars, Professions and Legends.",
        "games.tiny_epic.printing.sheets:HeroSheets",
        deck="heroes",
    ),
)
