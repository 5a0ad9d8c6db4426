"""The kit with one more game: `python -m tests.third_game demo`."""

from overtable.cli.app import main
from overtable.games import GAMES
from tests.third_game.game import Ladder

if __name__ == "__main__":
    GAMES[Ladder.kind] = Ladder()
    main()
