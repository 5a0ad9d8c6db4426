// How heroes, foes and cards look.
import { powerText } from "./actions.js";
import { h } from "./dom.js";
import { send } from "./link.js";
import { STATS, button, buttons, count, field, form, submit, term, toggle, withTerms } from "./parts.js";
import { isHero, store } from "./store.js";

export const defense = (one, name) => {
  const { now, max } = one.defenses[name];
  return h("span.defense", { class: `${name} ${now <= 1 && one.standing ? "low" : ""}`, style: { "--share": max ? now / max : 0 } },
    h("small", name), h("span", h("b", now), `/${max}`));
};

export const tokens = (hero) =>
  h("span.tokens", { role: "img", "aria-label": `${count(hero.heroics.filter(Boolean).length, "Heroic token")} ready` },
    hero.heroics.map((ready) => (ready ? "◆" : "◇")).join(""));

const cardBacks = (hero) =>
  h("span.backs", { role: "img", "aria-label": count(hero.cards.filter((card) => card.flipped).length, "Wound") },
    hero.cards.map((card) => h("i", { class: card.flipped && "flipped" })));

export const setbackName = (setback) => `${setback.potent ? "Potent " : ""}${setback.name}${setback.turns != null ? ` ${setback.turns}` : ""}`;

// Everything about a creature that fits under its name.
export function condition(one, word = (_, shown) => shown) {
  const notes = [
    one.dead && "Dead",
    !isHero(one) && !one.standing && "Down",
    one.hidden && "Hidden",
    ...one.setbacks.map((setback) => h("b.setback", word(setback.name, setbackName(setback)))),
    one.tended && "tended",
    one.standing && one.wounds_to_fall > 1 && `Wounds ${one.wounds}/${one.wounds_to_fall}`,
    ...one.states.map((state) => word(state, state)),
    one.boon && "Boon",
    one.granted_dice > 0 && `+${one.granted_dice} next roll`,
    one.area,
  ].filter(Boolean);
  return h("small.condition", isHero(one) && [cardBacks(one), tokens(one)], notes.map((note, at) => [at > 0 && " · ", note]));
}

export function nameOf(one) {
  const turn = store.view.turn;
  const acted = turn?.order.find((entry) => entry.id === one.id)?.acted;
  const [, words, number] = one.name.match(/^(.*?)( \d+)?$/s); // a long name is cut, but not its number
  return h("b.name",
    turn?.who === one.id ? h("span", { role: "img", "aria-label": "Their Turn" }, "▶\ufe0e ") : acted && h("span", { role: "img", "aria-label": "Has acted" }, "✓ "),
    h("span.words", one.heads > 1 && `${one.heads}× `, words), number);
}

export const rowClass = (one) => [store.view.turn?.who === one.id && "active", !one.standing && "down", isHero(one) ? "hero" : "foe"].filter(Boolean).join(" ");

export const roster = (list) => h("ul.roster", list.map((one) =>
  h("li.creature", { key: one.id, class: rowClass(one) },
    h(".who", nameOf(one), condition(one, term)), defense(one, "DP"), defense(one, "WP"))));

const BACKS = { Avatar: "★", Profession: "⚙", Legend: "ϟ" };

export function card(shown, ...extras) {
  const [anytime, heroic] = [false, true].map((wanted) => shown.powers.filter((power) => (power.timing === "Heroic") === wanted));
  const line = (label, items) => items?.length > 0 && h("p", h("i", label), " ", items.map((item, at) => [at > 0 && ", ", term(item)]));
  return h("article.card", { key: shown.id, class: `${shown.kind} ${shown.flipped ? "flipped" : ""}` },
    h("header", h("h3", shown.name), h("small", `${BACKS[shown.kind]}\ufe0e ${shown.kind}`, shown.kind === "Avatar" && [" · ", term(shown.size)], shown.flipped && " · face down")),
    h("p.motto", shown.motto),
    h("p.stats", STATS.filter((stat) => stat in shown.stats).map((stat) => h("span", term(stat), " ", h("b", shown.kind === "Avatar" ? "" : "+", shown.stats[stat])))),
    line(term("Trait", "Traits"), shown.traits), line("Senses", shown.senses), line("Gear Bag", shown.gear),
    !shown.brief && [anytime.map(powerText), heroic.length > 0 && h("hr"), heroic.map(powerText)],
    extras);
}

export function draft(seat) {
  const { hand, kept, redealt } = seat.draft;
  return h("section.draft",
    h("h2", `Keep one ${hand[0].kind} (${kept.length + 1} of 3)`),
    kept.length > 0 && h("p.hint", `So far: ${kept.map((one) => one.name).join(", ")}. Nobody else sees these yet.`),
    h(".cards", hand.map((one) => card(one, button(`Keep ${one.name}`, async () => (await send("keep", { seat: seat.number, card: one.id })) && scrollTo({ top: 0 }), { class: "main" })))),
    button("Turn in all three", () => send("redeal", { seat: seat.number }), { disabled: redealt && store.view.role !== "gm" }));
}

export function describeHero(hero) {
  const source = (key, label, stats) => buttons(h("span.label", label), stats.map((stat) =>
    toggle(`${stat} ${hero.stats[stat].value}`, hero[key] === stat, () => send("describe", { who: hero.id, [key]: stat }))));
  return [
    form(({ name }) => send("describe", { who: hero.id, name }), h(".row", field("Hero's name", "name", hero.name === hero.player ? "" : hero.name, { required: true }), submit("Name"))),
    source("dp_from", withTerms("DP from"), ["AGI", "STR"]),
    source("wp_from", withTerms("WP from"), ["CHA", "INT"]),
  ];
}

export const heroCards = (hero) => [
  h(".cards", hero.cards.map((one) => card({ ...one, brief: true }, one.kind === "Legend" && hero.relations.map((tie) => h("p", h("i", term("Relation")), ` ${tie}`))))),
  h("p.why", STATS.map((stat, at) => `${at ? "; " : ""}${hero.stats[stat].value} = ${hero.stats[stat].why}`)),
];
