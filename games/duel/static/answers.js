// The buttons that answer what a player is asked.
import { send, sendMove } from "../../../webui/static/core/commands.js";
import { html } from "../../../webui/static/core/preact.js";
import { count, upTo } from "../../../webui/static/core/words.js";
import { Button, Toggle } from "../../../webui/static/ui/button.js";
import { Stepper } from "../../../webui/static/ui/fields.js";
import { openChampion, openDiscardCard } from "./cards.js";
import { changeDraft, choose, drafted, pickAnother } from "./draft.js";
import { openQuickTools } from "./tools.js";
import { questionFor, sideAt, view } from "./view.js";

/** @import { ChampionView, MoveButton, Question, SideView } from "./views.js" */

/** @param {{ offers: MoveButton[] }} props */
export const Offers = ({ offers }) =>
  offers.map(
    ({ label, move }) =>
      html`<${Button} key=${label} meaning=${move} onClick=${() => sendMove(move)}>${label}<//>`,
  );

/** @param {{ seat: number }} props */
const Mulligan = ({ seat }) => html`
  <span class="hint">or change</span>
  ${upTo(5).map(
    (cards) =>
      html`<${Button} label="Change ${count(cards, "card")}" onClick=${() => send("mulligan", { seat, cards })}>${cards}<//>`,
  )}`;

/** @param {{ question: Question, withoutTiles?: boolean }} props */
function Targets({ question: { choices, picks, seat, id }, withoutTiles }) {
  const { picked } = drafted();
  const own = new Set(sideAt(seat)?.champions.map((one) => one.id));
  const inPlay = view().seats.flatMap((side) => side.champions.map((one) => one.id));
  const listed = choices.filter(({ key }) => withoutTiles || !inPlay.includes(key));
  const hint = choices.every(({ key }) => own.has(key))
    ? "Tap one of your champions"
    : "Tap a champion";
  const options = listed.map(({ key, label }) =>
    picks > 1
      ? html`<${Toggle} key=${key} on=${picked.includes(key)} onClick=${() => pickAnother([key])}>${label}<//>`
      : html`<${Button} key=${key} meaning=${id} onClick=${() => choose([key])}>${label}<//>`,
  );
  return html`
    ${listed.length < choices.length && html`<span class="hint">${hint}${listed.length > 0 && ", or"}</span>`}
    ${options}
    ${picks > 1 && html`<${Button} main disabled=${picked.length !== picks} onClick=${() => choose(picked)}>These ${picks}<//>`}`;
}

/** @param {{ question: Question }} props */
function Division({ question: { choices, seat, id } }) {
  const blow = view().battle?.blows[seat];
  if (!blow) return null;
  const split = drafted().split ?? blow.split;
  const left = blow.total - Object.values(split).reduce((sum, n) => sum + n, 0);
  const shares = choices.map(({ key, label }) => {
    const foe = sideAt(3 - seat)?.champions.find((one) => one.id === key);
    const dealt = split[key] ?? 0;
    /** @param {number} value */
    const change = (value) => changeDraft({ split: { ...split, [key]: value } });
    return html`
      <${Stepper} key=${key} label="${label} (needs ${foe && foe.defense - foe.damage})" value=${dealt}
        max=${dealt + left} onChange=${change} />`;
  });
  return html`
    <${Button} main disabled=${left > 0} onClick=${() => send("divide", { seat, question: id, damage: split })}>
      ${left ? `${left} left to deal` : "Deal it so"}
    <//>
    ${shares}`;
}

/** @param {SideView} side */
const pickedOn = (side) => side.champions.filter((one) => drafted().picked.includes(one.id));

/** @param {{ side: SideView }} props */
function Declaration({ side }) {
  const { may, number: seat } = side;
  const picked = pickedOn(side);
  const able = side.champions.filter((one) => one.able);
  if (!may || !able.length) return null;
  if (!picked.length)
    return html`<span class="hint">${view().watching ? "Turn" : "Tap"} champions to ${may}</span>`;
  /** @param {ChampionView[]} champions */
  const declare = (champions) => () =>
    send(may, { seat, moment: view().moment, champions: champions.map((one) => one.id) });
  return html`
    <${Button} main onClick=${declare(picked)}>
      ${may === "attack" ? "Attack" : "Block"} with ${picked.length > 1 ? picked.length : picked[0].name}
    <//>
    ${picked.length < able.length && html`<${Button} onClick=${declare(able)}>All ${able.length}<//>`}
    ${picked.length === 1 && html`<${Button} quiet onClick=${() => openChampion(picked[0])}>Read it<//>`}`;
}

/** @param {{ side: SideView, withoutTiles?: boolean }} props */
export function Answers({ side, withoutTiles }) {
  const { press, offers, doubt } = side.prompt;
  const seat = side.number;
  const question = questionFor(side);
  const kind = question?.kind;
  const isDeclaring = side.may && pickedOn(side).length > 0;
  if (doubt)
    return html`<${Offers} offers=${offers} />${isDeclaring && html`<${Declaration} side=${side} />`}`;
  if (view().outcome)
    return html`<${Button} key="again" main onClick=${() => send("rematch")}>Play again<//>`;
  if (kind === "divide") return html`<${Division} question=${question} />`;
  return html`
    ${
      press &&
      !isDeclaring &&
      html`
        <${Button} main=${!kind || kind === "by_hand"} meaning=${press.move} onClick=${() => sendMove(press.move)}>
          <i class="knob" aria-hidden="true" />${press.label}
        <//>`
    }
    ${press && view().phase === "mulligan" && html`<${Mulligan} seat=${seat} />`}
    <${Declaration} side=${side} />
    <${Offers} offers=${offers} />
    ${(kind === "target" || kind === "recycle") && html`<${Targets} question=${question} withoutTiles=${withoutTiles} />`}
    ${kind === "discard" && html`<${Button} main onClick=${() => openDiscardCard(seat)}>Say which<//>`}
    ${kind === "by_hand" && html`<${Button} onClick=${() => openQuickTools(seat)}>Quick tools<//>`}`;
}
