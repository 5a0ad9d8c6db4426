// Everything that the GM can do to one hero or foe.
import { act, attack, otherActions, powerList, statButtons } from "./actions.js";
import { describeHero, heroCards, setbackName } from "./creatures.js";
import { ask, open } from "./dialogs.js";
import { h } from "./dom.js";
import { foeForm } from "./gm-foes.js";
import { send } from "./link.js";
import { STATS, button, buttons, choice, field, form, mainButton, numberField, section, stepper, submit, term, thenClose, toggle, withTerms } from "./parts.js";
import { creature, enemiesOf, everyone, isHero, redraw, store } from "./store.js";

const set = (one, fields) => send("set", { who: one.id, ...fields });

function inflict(one) {
  let potent = false;
  const sources = [{ id: "", name: "Nobody" }, ...everyone().filter((other) => other.id !== one.id)];
  const turn = store.view.turn;
  const likely = enemiesOf(one).find((enemy) => enemy.id === turn?.who)?.id ?? "";
  const give = (setback) => ({ target }) =>
    act("inflict", { who: one.id, setback, potent, source: target.closest("dialog").querySelector("select").value || null });
  open(`A Setback for ${one.name}`, () => [
    h(".row", choice("Caused by", "source", sources, likely), toggle("Potent", potent, () => ((potent = !potent), redraw()))),
    buttons(store.reference.setbacks.map((setback) => button(setback, give(setback)))),
  ]);
}

function setbacks(one) {
  const deal = (setback, what) => () => (what === "retry" ? act : send)("setback", { who: one.id, setback: setback.name, what });
  return [
    one.setbacks.map((setback) => h(".row", { key: setback.name },
      h("p", h("b", term(setback.name, setbackName(setback))), ": ", withTerms(setback.meaning)),
      setback.turns != null && stepper("Turns", setback.turns, (turns) => set(one, { turns: { [setback.name]: turns } })),
      setback.name === "Fear" && button("Cornered", deal(setback, "cornered")),
      setback.can_retry && button("New try", deal(setback, "retry")),
      setback.name === "Incapacitated" ? toggle("Tended", one.tended, () => set(one, { tended: !one.tended })) : button("End", deal(setback, "end")))),
    one.setbacks.some((setback) => setback.turns) && button("A Turn passes", () => send("step_time", { who: one.id })),
  ];
}

function split(one) {
  open(`Split ${one.name}`, (close) => form(
    ({ singles }) => thenClose(close, () => send("split", { who: one.id, singles: Number(singles) }))(),
    numberField("How many become Singles", "singles", Math.min(one.heads, 3), { max: Math.min(one.heads, 40) }), submit("Split")));
}

function overrule(one) {
  const flag = (label, name, on) => toggle(label, on, () => set(one, { [name]: !on }));
  const has = (state) => one.states.includes(state);
  const heroics = one.powers.filter((power) => power.timing === "Heroic");
  const spentAfter = (power) => heroics.filter((other) => other.spent !== (other === power)).map((other) => other.name);
  return [
    buttons(
      STATS.map((stat) => stepper(stat, one.stats[stat].value, (value) =>
        set(one, { stat_rulings: { [stat]: (one.stat_rulings[stat] ?? 0) + value - one.stats[stat].value } }))),
      stepper("Dice on next roll", one.granted_dice, (dice) => set(one, { granted_dice: dice }))),
    buttons(
      flag("Invisible", "invisible", has("Invisible")), flag("Intangible", "intangible", has("Intangible")),
      flag("Defending", "defending", has("Defend Others")), flag("Out of shots", "out_of_shots", has("Last Shot")), flag("Boon", "boon", one.boon),
      heroics.map((power) => toggle(`${power.name} spent`, power.spent, () => set(one, { spent: spentAfter(power) })))),
    isHero(one) && buttons(
      one.cards.map((card) => toggle(`${card.name} face down`, card.flipped, () => send("flip", { who: one.id, card: card.id, face_up: card.flipped, overrule: true }))),
      one.owed_wounds > 0 && button("Waive the Wound", () => set(one, { owed_wounds: 0 })),
      one.dead ? button("Back from the dead", () => set(one, { dead: false })) : button("Dies", () => send("fate", { who: one.id, what: "death" })),
      button("New hero", () => act("new_hero", { seat: one.seat }))),
    store.view.areas.length > 1 && buttons(h("span.label", "Put in"), store.view.areas.map((area) => toggle(area.name, one.area === area.name, () => set(one, { area: area.name })))),
    buttons(h("span.label", "Size"), store.reference.sizes.map((size) => toggle(size, one.size === size, () => set(one, { size_ruling: size })))),
    isHero(one) ? describeHero(one) : form(({ name }) => set(one, { name }), h(".row", field("Name", "name", one.name, { required: true }), submit("Rename"))),
  ];
}

function foeTools(one) {
  const edit = () => open(`${one.name}'s numbers`, (close) => foeForm(one.kind, "Change", async (kind) => (await set(one, { kind })) && close()));
  return [
    toggle("Hidden", one.hidden, () => set(one, { hidden: !one.hidden })),
    one.heads > 1 && button("Split", () => split(one)),
    button("Numbers", edit),
    button("Remove", async () => (await ask(`Take ${one.name} off the table?`, "Remove")) && act("remove_foe", { who: one.id })),
  ];
}

export function manage(id) {
  open(creature(id).name, () => {
    const one = creature(id);
    if (!one) return h("p.empty", "No longer at the table.");
    const fate = (what) => () => act("fate", { who: id, what });
    const turn = store.view.turn;
    return [
      h("p.hint", [one.player && `Played by ${one.player}. `, term(one.size), ". ", one.senses.map((sense) => [term(sense), ". "]), one.kind?.text]),
      buttons(statButtons(one), mainButton("Attack", () => attack(id)), otherActions(one),
        turn && turn.who !== id && button("Hand the Turn", () => act("end_turn", { turn: turn.id, to: id }))),
      buttons(
        Object.entries(one.defenses).map(([name, { now, max }]) => stepper(name, now, (value) => set(one, { defenses: { [name]: value } }), { max })),
        !isHero(one) && stepper("Heads", one.heads, (heads) => set(one, { heads }), { max: 999 })),
      buttons(button("Wound", fate("wound")), button("Heal", fate("heal")), button("Fully Heal", fate("fully_heal")), button("Setback", () => inflict(one)), !isHero(one) && foeTools(one)),
      setbacks(one),
      h("details.overrule", h("summary", "Overrule"), overrule(one)),
      one.powers.length > 0 && section("Powers", powerList(one)),
      isHero(one) && h("details.cards-of", h("summary", "Cards"), heroCards(one)),
    ];
  }, { wide: true });
}
