// The likeliest attack of whoever has the Turn in a fight, one tap away.
import { html } from "../../../webui/static/core/preact.js";
import { isGM } from "../../../webui/static/core/state.js";
import { joined } from "../../../webui/static/core/words.js";
import { Art } from "../../../webui/static/ui/art.js";
import { Button } from "../../../webui/static/ui/button.js";
import { TwoLines } from "../../../webui/static/ui/layout.js";
import { openAttack } from "./attack.js";
import { pictureOf } from "./creatures.js";
import { poolOf, priceOf, strike } from "./tactics.js";
import { creature, everyone, view } from "./view.js";

/** Nothing while a roll waits for that creature, or once it has acted. */
export function suggestion() {
  const { turn, fighting, calls, rolls } = view();
  const one = creature(turn?.who);
  const waits = rolls.some((roll) => roll.who === one?.id && roll.status === "effort");
  if (!fighting || !one?.tactics || waits || calls.some((call) => call.who === one.id)) return null;
  const option = one.tactics.attacks.find((it) => !it.heroic && !it.blocked && it.target);
  const target = everyone().find((other) => other.id === option?.target);
  return option && target ? { one, option, target } : null;
}

export function TurnPanel() {
  const likely = suggestion();
  if (!likely) return null;
  const { one, option, target } = likely;
  const { via } = option;
  const note = joined([
    `${option.label}, ${poolOf(option)}`,
    via && `after a Move to ${via.to}: ${priceOf(via)}`,
  ]);
  return html`
    <section class="suggestion panel" aria-label=${isGM() ? `${one.name}'s Turn` : "Your Turn"}>
      <${Button} main meaning=${view().turn?.id} onClick=${() => strike(one, option, target, via)}>
        <${Art} name=${pictureOf(target)} />
        <${TwoLines} title="Attack ${target.name}" note=${note} />
      <//>
      <${Button} label="Another attack" onClick=${() => openAttack(one)}>Other<//>
    </section>`;
}
