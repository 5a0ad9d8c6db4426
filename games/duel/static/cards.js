// Cards as the screens draw them, and the dialogs that list them.
import { send } from "../../../webui/static/core/commands.js";
import { openDialog } from "../../../webui/static/core/dialogs.js";
import { classes, html, useState } from "../../../webui/static/core/preact.js";
import { joined } from "../../../webui/static/core/words.js";
import { Button, Toggle } from "../../../webui/static/ui/button.js";
import { Field, typed } from "../../../webui/static/ui/fields.js";
import { withTerms } from "../../../webui/static/ui/glossary.js";
import { cardOf, rules, sideAt, view } from "./view.js";

/** @import { ChampionView, DuelCardView } from "./views.js" */

const USUAL_EMBLEMS = { Good: "sun", Evil: "moon", Sage: "wave", Wild: "leaf" };

/** The picture on the printed card, which has no marker in it. @param {{ card: DuelCardView }} props */
export function Emblem({ card }) {
  const name = card.emblem || USUAL_EMBLEMS[card.alignment];
  return name && html`<img class="emblem" src="/emblems/${encodeURIComponent(name)}.svg" alt="" />`;
}

/** @param {{ card: DuelCardView }} props */
export const Cost = ({ card }) =>
  html`<span class=${classes("cost", !card.cost && "free")} role="img" aria-label="${card.cost} gold">${card.cost}</span>`;

/** @param {DuelCardView} card */
export const strength = (card) =>
  card.kind === "event" ? "Event" : `${card.offense}/${card.defense}`;

/** Inside a button its words are `plain`. @param {{ card: DuelCardView, plain?: boolean }} props */
const Face = ({ card, plain }) => html`
  <span class="face-top">
    <${Cost} card=${card} /><b class="name">${card.name}</b><span class="strength">${strength(card)}</span>
  </span>
  <span class="face-rules">${card.rules.map((line) => html`<span>${plain ? line : withTerms(line)}</span>`)}</span>`;

/** @param {{ card: DuelCardView }} props */
const WholeCard = ({ card }) => html`
  <div class="duel-card whole ${card.alignment}">
    <${Face} card=${card} /><${Emblem} card=${card} /><i class="motto">${joined([card.alignment, card.motto])}</i>
  </div>`;

/** @param {{ card: DuelCardView, unfit?: boolean, onClick: () => unknown }} props */
export const CardButton = ({ card, unfit, onClick }) => html`
  <${Button} class=${classes("duel-card", card.alignment, unfit && "unfit")} label=${card.name} onClick=${onClick}>
    <${Face} card=${card} plain />
  <//>`;

/** @param {ChampionView} champion */
export function openChampion({ name, card, offense, defense, why, position, deploying, damage }) {
  const state = joined([
    position,
    deploying && "Deploying",
    damage > 0 && `${damage} damage this turn`,
  ]);
  const body = () => html`
    <${WholeCard} card=${cardOf(card)} />
    <p>Now ${offense}/${defense}: ${why}.</p>
    <p class="hint">${withTerms(state)}</p>`;
  openDialog(name, body);
}

/** @param {number} seat */
export function openDiscards(seat) {
  const body = () => {
    const pile =
      sideAt(seat)?.discard.map((marker) => html`<${WholeCard} card=${cardOf(marker)} />`) ?? [];
    return pile.length
      ? html`<div class="duel-cards">${pile.reverse()}</div>`
      : html`<p class="empty">It is empty.</p>`;
  };
  openDialog(`${sideAt(seat)?.player}'s discard pile`, body, { wide: true });
}

/** The kit doesn't know a hand, so it offers every card that it has not seen. */
function unseenCards() {
  const { seats, event } = view();
  const seen = new Set([
    event,
    ...seats.flatMap((side) => [...side.discard, ...side.champions.map((one) => one.card)]),
  ]);
  return Object.values(rules().cards)
    .filter((card) => card.kind !== "token" && !seen.has(card.marker))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** @param {{ onPick: (marker: number) => unknown, fit?: number[] }} props With no `fit`, all are. */
function Finder({ onPick, fit }) {
  const [alignment, setAlignment] = useState("");
  const [wanted, setWanted] = useState("");
  /** @param {DuelCardView} card */
  const isUnfit = (card) => Boolean(fit && !fit.includes(card.marker));
  const found = unseenCards()
    .filter(
      (card) =>
        (!alignment || card.alignment === alignment) && card.name.toLowerCase().includes(wanted),
    )
    .sort((a, b) => Number(isUnfit(a)) - Number(isUnfit(b)));
  /** @param {string} name */
  const tab = (name) => html`
    <${Toggle} class="tab ${name}" on=${alignment === name} onClick=${() => setAlignment(alignment === name ? "" : name)}>
      ${name}
    <//>`;
  /** @param {Event} event */
  const search = (event) => setWanted(typed(event).trim().toLowerCase());
  return html`
    <div class="row finder">${Object.keys(USUAL_EMBLEMS).map(tab)}<${Field} label="Name" type="search" onInput=${search} /></div>
    <div class="duel-cards">
      ${found.map(
        (card) =>
          html`<${CardButton} key=${card.marker} card=${card} unfit=${isUnfit(card)} onClick=${() => onPick(card.marker)} />`,
      )}
    </div>
    ${!found.length && html`<p class="empty">No such card is in a hand or a deck.</p>`}`;
}

/** @param {string} title @param {(card: number) => Promise<unknown>} move @param {() => number[] | undefined} [fit] */
function openFinder(title, move, fit) {
  /** @param {() => void} close */
  const body = (close) => {
    /** @param {number} card */
    const pick = async (card) => (await move(card)) && close();
    return html`<${Finder} onPick=${pick} fit=${fit?.()} />`;
  };
  openDialog(title, body, { wide: true });
}

/** @param {number} seat */
export const openPlayCard = (seat) =>
  openFinder(
    "Play a card",
    (card) => send("play_card", { seat, card }),
    () => sideAt(seat)?.playable,
  );

/** @param {number} seat */
export const openDiscardCard = (seat, overrule = false) =>
  openFinder("Discard a card", (card) => send("discard", { seat, card, overrule }));
