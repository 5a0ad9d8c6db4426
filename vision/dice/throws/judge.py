"""Works out what each coming to rest did to the dice. Every function here is pure."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from vision.arrays import Array
from vision.dice.located import apart
from vision.dice.throws import evidence
from vision.dice.throws.arrivals import arrived, differing, has_left, looks_the_same, slab_under
from vision.dice.throws.masks import discs, share_near
from vision.dice.throws.motion import shifted
from vision.dice.throws.observation import Memory, Observation
from vision.dice.throws.poor_look import PoorLook
from vision.dice.throws.tracker import DiceChange, Witness, followed, shows
from vision.landings import DieId, Landing, TrackedDie, ids_of, reading_of
from vision.pictures import roll_photo
from vision.sightings import Die, Doubt, Photo, Reading

_LAST_TURNS_S = 1.25
"""Blur can hide so much of the end of a throw."""


def judged(memory: Memory, look: Observation, drift: Array) -> tuple[Memory, Landing]:
    """The tray as it is now, and what has happened. `drift` is the camera's, in all."""
    poor = memory.poor_look
    if poor and not poor.is_over and _is_seen_again(poor, look):
        memory, landing = _second_look(memory, poor, look)
    else:
        before = shifted(memory.thumbnail, drift - memory.drift)
        look = evidence.with_those_that_stayed(look, before, [one.die for one in memory.lying])
        memory = replace(memory, poor_look=poor and replace(poor, is_over=True))
        memory, landing = _first_look(memory, look)
    return replace(memory, thumbnail=look.frame.thumbnail, drift=drift), landing


def newcomers(memory: Memory, look: Observation) -> list[Die]:
    """The dice that seem to have landed, before the tray is judged."""

    def has_landed(die: Die) -> bool:
        is_fresh = all(apart(die, old.die) > 0.35 for old in memory.lying)
        return (is_fresh and not look.cover.hides(die)) or look.trail.rolled_to(die)

    return [die for die in look.dice if has_landed(die)]


def has_news(memory: Memory, look: Observation) -> bool:
    """Whether a look at a tray that isn't still shows that something has landed."""
    return bool(newcomers(memory, look) or (look.fault and _arrived(memory, look).any()))


def _arrived(memory: Memory, look: Observation) -> Array:
    return arrived(look.frame.thumbnail, memory.thumbnail, look.cover, look.die_px)


def _is_seen_again(poor: PoorLook, look: Observation) -> bool:
    """Blur may have hidden its dice's last turns, so at first they may lie elsewhere."""
    if poor.lies_as_it_did(look.frame.thumbnail, look.die_px):
        is_soon = look.began - poor.t < _LAST_TURNS_S
        return not look.travelled or is_soon or not _more_came(poor, look)
    return look.frame.t - poor.t < _LAST_TURNS_S and not look.cover.has_hand


def _more_came(poor: PoorLook, look: Observation) -> bool:
    now = look.frame.thumbnail
    changed = differing(now, poor.thumbnail, look.die_px)
    return any(share_near(changed, look.scale, die, 0.4) > 0.5 for die in look.dice) or bool(
        look.fault and arrived(now, poor.thumbnail, look.cover, look.die_px).any()
    )


def _first_look(memory: Memory, look: Observation) -> tuple[Memory, Landing]:
    change = _without_marks_on_a_slab(_followed(memory, look), look)
    lifted = (*memory.lifted, *(one.die for one in change.gone if one.was_thrown))
    was_uncovered = _were_hidden(memory, look, change.thrown)
    by_hand = change.thrown if not was_uncovered and _came_by_hand(look, change.thrown) else ()
    maybes = [die for die in look.maybes if _is_new_maybe(die, memory, look)]
    placed: Sequence[TrackedDie] = ()
    if by_hand and look.missed_frames:  # they may have rolled unseen
        change = change.doubting([one.die for one in by_hand], Doubt.PLACED)
    elif by_hand:
        change, lifted, placed = _set_down(change, lifted)
    else:
        change, maybes = _accounted_for(memory, look, change, maybes)

    poor = memory.poor_look if look.fault else None
    unclear = _poor_look(memory, look, change.thrown) if look.fault and not placed else None
    lying = _marked_thrown(change.lying, ids_of(change.thrown))
    has_landed = bool(change.thrown or unclear)
    was_righted = any(one.die.sure for one in change.shifted)
    if has_landed or was_righted:
        was_blind = look.missed_frames and not _is_as_called(look, change)
        maybes += [] if maybes and was_blind else evidence.mark_on_hand(look, was_blind)
    has_photo = has_landed or was_righted or placed
    landing = Landing(
        look.frame.t,
        look.began,
        lying,
        _photo(look, lying, change.thrown or placed, maybes, unclear) if has_photo else None,
        thrown=ids_of(change.thrown),
        placed=ids_of(placed),
        shifted=ids_of(change.shifted),
        gone=ids_of(change.gone),
        maybes=tuple(maybes) if has_photo and not placed else (),
        fault=look.fault,
        was_unclear=bool(unclear),
        was_uncovered=was_uncovered,
        had_arm=look.trail.had_arm,
    )
    hand = (look.cover if has_landed else memory.hand) if look.cover.has_hand else None
    lifted = () if has_landed else lifted
    return replace(
        memory, lying=lying, lifted=lifted, hand=hand, poor_look=unclear or poor
    ), landing


def _second_look(memory: Memory, poor: PoorLook, look: Observation) -> tuple[Memory, Landing]:
    """Every die that was not there before the poor look has landed since."""
    now = look.frame.thumbnail

    def is_new(die: Die) -> bool:
        return poor.explains(die) or not looks_the_same(now, poor.thumbnail_before, look.scale, die)

    others = [one for one in memory.lying if one.id not in poor.dice]
    change = followed(others, look.dice, look.frame.t, _witness(memory, look, is_new))
    lying = _marked_thrown(change.lying, ids_of(change.thrown))
    taken = [die for die in poor.taken if all(apart(die, new) > 1 for new in look.dice)]
    taken += evidence.taken_from(poor.spots, look)
    maybes = [die for die in look.maybes if poor.explains(die)]
    if not _is_as_called(look, change):
        maybes += taken or evidence.mark_on_hand(look, was_blind=True)
    has_more = len(change.thrown) > (len(poor.dice) if look.fault else 0)
    landing = Landing(
        look.frame.t,
        look.began,
        lying,
        _photo(look, lying, change.thrown, maybes) if has_more else None,
        thrown=ids_of(change.thrown),
        gone=poor.dice,
        maybes=tuple(maybes),
        fault=look.fault,
        is_second_look=True,
    )
    still_poor = None
    if look.fault:
        spots = (poor.spots - poor.moved(now, look.die_px)) | _arrived(memory, look)
        spots |= discs(spots.shape, look.scale, (one.die for one in change.thrown), 0.5)
        dice = ids_of(change.thrown)
        still_poor = replace(poor, dice=dice, thumbnail=now, spots=spots, taken=tuple(taken))
    hand = look.cover if look.cover.has_hand else None
    return replace(memory, lying=lying, hand=hand, poor_look=still_poor), landing


def _is_as_called(look: Observation, change: DiceChange) -> bool:
    return evidence.is_as_called(look, [one.die for one in change.thrown])


def _witness(memory: Memory, look: Observation, is_new: Callable[[Die], bool]) -> Witness:
    def may_be_missed(die: Die) -> bool:
        if look.fault is Doubt.BLURRED:  # it would still show as a smudge
            return not has_left(look.frame.thumbnail, memory.thumbnail, look.scale, die)
        return bool(look.fault)

    return Witness(look.trail, look.cover, is_new, may_be_missed, bool(look.fault), look.shaken)


def _followed(memory: Memory, look: Observation) -> DiceChange:
    now, poor = look.frame.thumbnail, memory.poor_look
    unmoved = poor and replace(poor, spots=poor.spots - poor.moved(now, look.die_px))

    def is_new(die: Die) -> bool:
        # Where nothing moved, nothing arrived: better light has only shown what was there.
        if look.only_light_changed or not look.trail.stirred(die):
            return False
        if unmoved and unmoved.explains(die):
            return False
        if any(apart(die, old.die) < 1 for old in memory.lying):
            return True
        return not looks_the_same(now, memory.thumbnail, look.scale, die)

    return followed(memory.lying, look.dice, look.frame.t, _witness(memory, look, is_new))


def _without_marks_on_a_slab(change: DiceChange, look: Observation) -> DiceChange:
    dice = [one.die for one in change.thrown]
    rim = slab_under(dice, look.cover) if 0 < len(dice) <= 3 else None
    return (
        replace(change, thrown=())
        if rim is not None and look.recent.came_with(dice, rim)
        else change
    )


def _is_new_maybe(die: Die, memory: Memory, look: Observation) -> bool:
    return (
        look.trail.rolled_to(die)
        and all(apart(die, old.die) > 0.5 for old in memory.lying)
        and not looks_the_same(look.frame.thumbnail, memory.thumbnail, look.scale, die)
    )


def _were_hidden(memory: Memory, look: Observation, dice: Sequence[TrackedDie]) -> bool:
    if not (hand := memory.hand) or not dice or any(map(look.trail.rolled_to, look.dice)):
        return False
    return all(hand.hides(one.die) for one in dice)


def _came_by_hand(look: Observation, dice: Sequence[TrackedDie]) -> bool:
    if not (new := [one.die for one in dice]):
        return False
    cover, trail = look.cover, look.trail
    if cover.has_hand and all(cover.touches(die) and not trail.rolled_to(die) for die in new):
        return True
    if len(new) == 1 and look.recent.only_slid(new[0]):
        return True
    flew_in = not trail.had_arm and any(map(trail.rolled_far_to, new))
    return not flew_in and look.recent.were_placed(new, look.dice)


def _set_down(
    change: DiceChange, lifted: tuple[Die, ...]
) -> tuple[DiceChange, tuple[Die, ...], Sequence[TrackedDie]]:
    """Also returns what is still lifted, and the dice to tell of. Those that are only being sorted
    are not told, but one or two alone could be out of a cup, and alike by chance."""
    placed, change = change.thrown, replace(change, thrown=())
    in_hand, faces = Counter(map(shows, lifted)), Counter(shows(one.die) for one in placed)
    if not faces <= in_hand:
        return change, lifted, placed
    is_sorting = len(placed) > 2 or in_hand > faces or any(one.was_thrown for one in change.lying)
    by_face = {shows(die): die for die in lifted}
    lifted = tuple(by_face[face] for face in (in_hand - faces).elements())
    change = replace(change, lying=_marked_thrown(change.lying, ids_of(placed)))
    return change, lifted, () if is_sorting else placed


def _accounted_for(
    memory: Memory, look: Observation, change: DiceChange, maybes: list[Die]
) -> tuple[DiceChange, list[Die]]:
    """Doubts the dice, or adds maybes, until nothing that was seen to come is left over."""
    if look.only_light_changed or look.fault:
        return change, maybes
    thrown = [one.die for one in change.thrown]
    buried = [
        one.die
        for one in change.gone
        if not one.handled and any(apart(one.die, die) < 0.9 for die in thrown)
    ]
    came = [*thrown, *(one.die for one in change.shifted), *maybes]
    known = [one.die for one in memory.lying]
    lost = evidence.unaccounted(look, known, came, buried)
    taken = lost.maybes or evidence.gathered(look, memory.thumbnail, [*known, *maybes], thrown)
    on_top = [
        die
        for die in lost.under
        if die in came
        or not looks_the_same(look.frame.thumbnail, memory.thumbnail, look.scale, die)
    ]
    change = change.thrown_too(on_top, look.frame.t).doubting(on_top, Doubt.STACKED)
    off_floor = [one.die for one in change.thrown if look.cover.floor.is_off(one.die)]
    return change.doubting(off_floor, Doubt.AT_EDGE), [*maybes, *taken]


def _poor_look(memory: Memory, look: Observation, thrown: Sequence[TrackedDie]) -> PoorLook | None:
    """None if nothing landed."""
    spots = discs(memory.thumbnail.shape, look.scale, (one.die for one in thrown), 0.5)
    # A hand's soft edges pass for blur, and the dice that it half covers for arrivals.
    only_a_hand = look.cover.has_hand and look.trail.rolled_area < look.die_px**2
    if not (look.only_light_changed or only_a_hand):
        spots |= _arrived(memory, look)
    if not spots.any():
        return None
    # In the dark, nothing shows which of the dice that the light reveals were thrown.
    is_over = look.fault is Doubt.TOO_DARK
    now = look.frame.thumbnail
    return PoorLook(look.frame.t, ids_of(thrown), memory.thumbnail, now, spots, look.scale, is_over)


def _marked_thrown(lying: Sequence[TrackedDie], ids: Collection[DieId]) -> tuple[TrackedDie, ...]:
    return tuple(replace(one, was_thrown=True) if one.id in ids else one for one in lying)


def _photo(
    look: Observation,
    lying: Sequence[TrackedDie],
    new: Sequence[TrackedDie],
    maybes: Sequence[Die],
    unclear: PoorLook | None = None,
) -> Photo:
    """Of every die that a roll could count or keep, or of the whole tray if none was made out."""
    dice = [one.die for one in lying if one.was_thrown or one in new]
    shown = Reading() if unclear and not new else reading_of(dice, maybes)
    return roll_photo(look.frame.picture, shown)
