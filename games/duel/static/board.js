// One side of the table: its champions, and its health, gold and piles.
import { classes, html } from "../../../webui/static/core/preact.js";
import { Button } from "../../../webui/static/ui/button.js";
import { Emblem, openChampion, openDiscards } from "./cards.js";
import { choiceAmong, choose, drafted, pickAnother } from "./draft.js";
import { actsFor, cardOf, sideAt, view } from "./view.js";

/** @import { ChampionView, SideView } from "./views.js" */

const CAMERA = {
  off: "No camera",
  starting: "Camera starting…",
  failed: "Camera trouble",
  ok: "Seat plates not in view",
};
const LOW_HEALTH = 8;

/** @param {ChampionView} champion */
const isBreaking = (champion) => view().battle?.broken.includes(champion.id);

/** Tokens that are alike in every way share a tile. @param {ChampionView[]} champions */
function stacksOf(champions) {
  /** @type {Map<string, ChampionView[]>} */
  const stacks = new Map();
  for (const champion of champions) {
    const key = JSON.stringify({ ...champion, id: isBreaking(champion) });
    stacks.set(key, [...(stacks.get(key) ?? []), champion]);
  }
  return [...stacks.values()];
}

/** @param {{ champion: ChampionView }} props */
function Badges({ champion }) {
  const { role, position, deploying, damage } = champion;
  const state = role ?? (position === "prepared" ? deploying && "deploying" : position);
  return html`
    <span class="badges">
      ${state && html`<span class="badge ${state}">${state}</span>`}
      ${damage > 0 && html`<span class="badge hurt">${damage} damage</span>`}
      ${isBreaking(champion) && html`<span class="badge breaks">breaks</span>`}
    </span>`;
}

/** @param {number} now @param {number} printed */
const strengthOf = (now, printed) =>
  html`<b class=${classes(now > printed && "up", now < printed && "down")}>${now}</b>`;

/** @param {{ side: SideView, stack: ChampionView[] }} props */
function Tile({ side, stack }) {
  const [champion] = stack;
  const card = cardOf(champion.card);
  const ids = stack.map((one) => one.id);
  const target = choiceAmong(ids);
  const isPickable = champion.able && actsFor(side.number);
  const picked = ids.filter((id) => drafted().picked.includes(id)).length;
  const tap = () => {
    if (target) return choose([target]);
    return isPickable ? pickAnother(ids) : openChampion(champion);
  };
  const keywords = /** @type {string[]} */ (champion.keywords);
  const abilities = card.rules.filter(
    (line) => !line.split(", ").every((word) => keywords.includes(word)),
  );
  const times = picked ? ` ${picked} of ${stack.length}` : ` ×${stack.length}`;
  return html`
    <${Button} onClick=${tap} meaning=${target && view().question?.id} aria-pressed=${isPickable ? picked > 0 : null}
      class=${classes("champion", card.alignment, champion.position, champion.role, target && "aimed-at", isPickable && "able")}>
      <b class="name">${champion.name}${stack.length > 1 && html`<span class="times">${times}</span>`}</b>
      <span class="words">
        ${keywords.length > 0 && html`<b>${keywords.join(", ")}</b>`}${abilities.map((line) => html`<span>${line}</span>`)}
      </span>
      <${Emblem} card=${card} />
      <${Badges} champion=${champion} />
      <span class="figures">
        <i class="pose" aria-hidden="true" />
        ${strengthOf(champion.offense, card.offense)}/${strengthOf(champion.defense, card.defense)}
      </span>
    <//>`;
}

/** @param {{ side: SideView }} props */
export function Champions({ side }) {
  const stacks = stacksOf(side.champions);
  return html`
    <div class=${classes("field-of-play", stacks.length > 6 && "crowded")} role="group" aria-label="${side.player}'s champions">
      ${stacks.map((stack) => html`<${Tile} key=${stack[0].id} side=${side} stack=${stack} />`)}
      ${!stacks.length && html`<p class="empty">No champions</p>`}
    </div>`;
}

/** @param {number} value @param {string} label */
const figure = (value, label) =>
  html`<span class="figure ${label}"><b>${value}</b> <small>${label}</small></span>`;

/** @param {{ side: SideView }} props */
export function Status({ side }) {
  const { battle, active } = view();
  const loss = side.number !== active && battle?.to_defender;
  return html`
    <div class="status">
      <h2 class="name">${side.player}</h2>
      <span class=${classes("figure health", side.health <= LOW_HEALTH && "low")}>
        <b>${side.health}</b> <small>${loss ? html`<span class="loss">−${loss}</span>` : "health"}</small>
      </span>
      <span class=${classes("coin", !side.gold && "spent")} role="img" aria-label="${side.gold} gold">${side.gold}</span>
      ${figure(side.hand, "hand")}
      ${figure(side.deck, "deck")}
      <${Button} class="pile" onClick=${() => openDiscards(side.number)}>${figure(side.discard.length, "discards")}<//>
    </div>`;
}

export function Step() {
  const { turn, active, step, watching, camera, history } = view();
  return html`
    <p class="step">
      <b>${turn > 0 && `Turn ${turn} · ${sideAt(active)?.player} · `}${step}</b>
      <span class="latest">${history.at(-1)}</span>
      <span class=${classes("eye", watching && "on")}>${watching ? "● Watching" : CAMERA[camera]}</span>
    </p>`;
}

/** @param {number} seat */
export const isActing = (seat) => view().turn > 0 && view().acting.includes(seat);

/** A side with no controls. @param {{ seat: number }} props */
export function Watched({ seat }) {
  const side = sideAt(seat);
  return html`
    <section class=${classes("watched", isActing(seat) && "acting")} aria-label="Seat ${seat}" data-seat=${seat}>
      ${side ? html`<${Status} side=${side} /><${Champions} side=${side} />` : html`<p class="empty">Seat ${seat} is free.</p>`}
    </section>`;
}

export function BattlePreview() {
  const { battle } = view();
  return battle && html`<p class="preview"><b>${battle.title}:</b> ${battle.text}</p>`;
}
