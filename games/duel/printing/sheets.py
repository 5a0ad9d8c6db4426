"""The duel's cards, and its share of the table."""

from gamekit import markers
from games.duel.printing import cards, plates
from games.duel.rules.cards import DuelCard
from printing import pages
from printing.pen import Pen, Piece
from printing.sheets import PrintJob, Sheets
from printing.table_pieces import seat_plate


class DuelSheets(Sheets):
    table_steps = {
        "Duel": "Seats 1 and 2 face each other. Each has a discard plate and a reveal plate to one side."
    }
    blank_stickers = 126

    def face(self, card: DuelCard) -> Piece:
        return cards.face(card)

    def draw(self, pen: Pen, job: PrintJob) -> None:
        super().draw(pen, job)
        order = job.order
        if order.own or order.markers:
            return
        seats = [seat_plate(seat) for seat in markers.DISCARD_PLATES]
        pages.lay_out(pen, order.paper, "seat plates", seats)
        if order.backs:  # or the next sheet would be printed behind this one
            with pen.page(pages.PAPERS[order.paper]):
                pass
        pages.lay_out(pen, order.paper, "the duel's plates", self.table_pieces())

    def table_pieces(self) -> list[Piece]:
        kinds = (plates.discard_plate, plates.reveal_plate)
        return [plate(seat) for seat in markers.DISCARD_PLATES for plate in kinds]
