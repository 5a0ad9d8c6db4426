"""The games that the kit runs. Nothing else names them."""

from games.dice_table.game import DiceTable
from games.duel.game import Duel
from games.tiny_epic.game import TinyEpic
from table.snapshot import Games

GAMES: Games = {game.kind: game for game in (TinyEpic(), Duel(), DiceTable())}
