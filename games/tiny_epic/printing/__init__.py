"""What the RPG prints. The modules in here load ReportLab, so they are imported only to print."""

from gamekit.cards.print_sets import PrintSet

PRINT_SETS = (
    PrintSet(
        "heroes",
        "Hero cards",
        "Avatars, Professions and Legends. Print on both sides, flipping on the long edge.",
        "games.tiny_epic.printing.sheets:HeroSheets",
        deck="heroes",
        options=("backs", "own", "markers"),
    ),
    PrintSet(
        "foes",
        "Foes",
        "A card for each foe, with those of your own in the open game. Print on one side.",
        "games.tiny_epic.printing.foes:FoeSheets",
        options=("own",),
    ),
    PrintSet(
        "areas",
        "Areas",
        "Plates that lay out Areas, and bases for miniatures. Print on one side.",
        "games.tiny_epic.printing.areas:AreaSheets",
    ),
    PrintSet(
        "guide",
        "Guide",
        "A page to play from for the players, and one for the GM. Print on one side.",
        "games.tiny_epic.printing.guide:GuideSheets",
    ),
)
