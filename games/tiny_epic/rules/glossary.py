"""The rules in brief, by term, for looking up at the table."""

from games.tiny_epic.rules.terms import SETBACKS, SIZES, SPECIALTIES

_TERMS = {
    "Success": "A die that shows 4, 5 or 6.",
    "Feat": "Throw as many dice as the Stat and count Successes: 0 Failed, 1 or 2 Mortal, 3 or 4 Noteworthy, 5 or more Legendary.",
    "Failed": "No Successes. It goes wrong, as badly as the stakes allow.",
    "Mortal": "1 or 2 Successes. Enough for everyday things, not for dangerous ones.",
    "Noteworthy": "3 or 4 Successes. You do the risky thing that you set out to do.",
    "Legendary": "5 Successes or more. You do it and come out ahead: the GM may grant a boon of 2 dice on a related roll.",
    "Epic": "2 bonus Successes. Several reasons for Epic add up.",
    "Opposed": "Both sides roll, each with a fitting Stat. More Successes wins; a tie changes nothing.",
    "Trait": "Something that your Avatar is good at. Each that fits a roll is worth a die, if the GM agrees.",
    "Relation": "Your Legend's tie to the hero on either side. One that bears on a roll is worth a die, if the GM agrees.",
    "Specialty": "A named use of a Stat. It adds nothing by itself, but some Powers ask for one.",
    "DP": "Defensive Power: the Successes that Wound you in body. It comes from AGI or STR and is refreshed when a fight ends. Falling to 0 is a Wound.",
    "WP": "Willpower: the Successes that Wound you with a Psychic Attack. It comes from CHA or INT and is refreshed by Rest. Falling to 0 is a Wound.",
    "Attack": "Throw STR for Melee, AGI for Ranged or INT for Magic. As many Successes as the target's DP is a Hit.",
    "Hit": "Successes that reach the target's Defense: one Wound. A Defense at 0 is Hit with no roll.",
    "Scratch": "Too few Successes, but at least one six: the Defense drops by 1. Bonus Successes count as sixes.",
    "Miss": "Too few Successes and no six: nothing happens.",
    "Wound": "Flip one of your cards, and lose its bonuses and Powers. With the Avatar flipped, base Stats are 1. With all three flipped you are Incapacitated.",
    "Healing": "Turns one flipped card face up. Fully Healing turns them all, refreshes both Defenses and ends Setbacks of body and mind.",
    "Rest": "Five hours of sleep: Defenses are refreshed, Heroic Powers recharge, and one Wound heals. You may leave a lasting Power as it is.",
    "Passive": "A Power that is always on.",
    "Active": "A Power that takes your Action.",
    "Heroic": "A Power that can be used once between Rests.",
    "Instant": "A Power that can be used at any moment, and takes no Action.",
    "Turn": "In a fight: one Move and one Action, in either order.",
    "Round": "Everyone takes one Turn: about six seconds.",
    "Move": "Up to your Size's number of Areas. Each further Area, each Hazardous one, and each one left with enemies in it costs 1 DP.",
    "Area": "A named place in a fight. An Area Attack is one roll against everyone there, or every enemy.",
    "Hazardous": "Entering this Area costs 1 DP.",
    "Melee": "An attack with STR on somebody in your Area.",
    "Ranged": "An attack with AGI from afar. Range, Visibility and Cover each cost 2 dice. With an enemy in your Area it costs 1 DP, unless Heroic.",
    "Magic": "An attack with INT, or the Stat that its Power names. It is hindered as a Ranged Attack is. Magic Powers don't work while Dazed.",
    "Psychic": "An attack on WP instead of DP. Defend Others does not stop it.",
    "Aid": "Spend your Action on an ally in your Area: roll against their Setback, hand them a weapon or ammunition, or tend them as they lie dying.",
    "Defend Others": "Until your next Turn, attacks on allies in your Area are measured against your DP, and you take the Scratches.",
    "Full Defense": "Spend your Action to throw as many dice as your greatest DP. Each Success brings one point back.",
    "Surprise": "2 bonus Successes against a target who is not ready. It counts once.",
    "Invisible": "Attackers throw 2 fewer dice. Turning Invisible in a fight refreshes DP. Your next attack has Surprise and ends it.",
    "Intangible": "Attacks on DP pass through you, as you pass through walls.",
    "Squad": "Many foes as one. It attacks once, as an Area Attack. A Hit fells one member; an Area Hit fells all that fit in the Area.",
    "Size": "A Melee Attack on those two Sizes smaller is an Area Attack, and such creatures don't hinder each other's Moves. Massive creatures reach one Area, Colossal two.",
    "Setback": "A hindrance. You roll at once to Clear it: 3 Successes do it.",
    "Clear": "The roll to shake off a Setback. It takes 3 Successes, or 5 if Potent.",
    "Timed": "A Setback that lasts 3 Turns (5 if Potent). Each Success of a Clear or an Aid takes one off.",
    "Persistent": "A Setback that stays until Cleared. The GM allows a new try when things change.",
    "Immediate": "A Setback that is Cleared or felt at once.",
    "Potent": "A Setback that takes 5 Successes to Clear.",
    "All-Out Attack": "Spend 1 DP before a Melee Attack for a bonus Success.",
    "Heroic Effort": "After a Heroic Power scores under 3 Successes, spend 1 WP to make it 3.",
    "Last Shot": "2 bonus Successes on a Ranged Attack, and no more of them this fight unless an ally brings ammunition.",
    "Overcome Adversity": "Spend 1 WP before a Feat for a bonus Success.",
    "360-Vision": "Sees all round, so no visible enemy has Surprise.",
    "Far": "Sees to the horizon, and loses no dice to Range.",
    "Gloom": "Sees well in dim light.",
    "Mage": "Feels magic nearby, and how strong it is.",
    "Mind": "Feels thinking folk within INT Areas. A Perception Feat tells where they are and their mood.",
    "Scent": "2 dice to notice or track by smell. A creature met before can't Surprise you.",
    "Starlight": "Sees clearly under moon or stars, with a die for Perception if the GM agrees.",
    "Umbra": "Sees in utter darkness, with little colour.",
    "Tremor": "Feels movement through the ground within INT Areas.",
    "True": "Given light, sees the Invisible, through illusions, and a shape-changer's own form.",
}
_STAT_NAMES = {"CHA": "Charisma", "INT": "Intellect", "AGI": "Agility", "STR": "Strength"}


def glossary() -> dict[str, str]:
    terms = dict(_TERMS)
    terms |= {
        stat: f"{_STAT_NAMES[stat]}: {', '.join(names)}." for stat, names in SPECIALTIES.items()
    }
    terms |= {
        size: f"A Size that Moves {rule.move} a Turn. {rule.squad} fit in an Area."
        for size, rule in SIZES.items()
    }
    for setback, rule in SETBACKS.items():
        clear = f" Clear with {' or '.join(rule.clear)}." if rule.clear else ""
        terms[setback] = (
            f"{rule.length} Setback. {rule.meaning}{clear}{f' Aid with {rule.aid}.' if rule.aid else ''}"
        )
    return dict(sorted(terms.items()))
