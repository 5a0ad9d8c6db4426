import { diceScreen } from "../../../webui/static/dice/screen.js";
import { Board } from "./board.js";
import { Controls } from "./controls.js";
import { parts } from "./rolls.js";
import { view } from "./view.js";

export const styles = ["dice-table.css"];

export const offers = [
  {
    title: "Dice table",
    blurb: "Any game of six-sided dice. Choose a rule, or make your own, and throw.",
    art: "seven",
    commands: [],
  },
];

const isMyTurn = () => view().seat != null && view().turn?.seat === view().seat && !view().ending;

function headline() {
  const { ending, turn, rule } = view();
  if (ending) return ending;
  if (isMyTurn()) return "Your turn";
  return turn ? `${turn.name}'s turn` : rule.name;
}

const note = () => view().turn && view().rule.name;

export default diceScreen({ headline, note, isMyTurn, Board, Controls, parts });
