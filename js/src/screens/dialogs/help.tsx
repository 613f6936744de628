// The rules in three pictures, the fine print, and the keys.

import type { RulesView } from "../../protocol";
import { Checkbox } from "../controls";
import { unusualRules } from "../rules";
import { useScreen } from "../screen";
import { Dialog } from "./dialog";
import "./help.css";

const KEYS = [
  ["Arrows, or c3", "go to a cell"],
  ["N", "next choice"],
  ["Enter, Space", "place or slide"],
  ["S", "switch colour"],
  ["P", "pass"],
  ["Esc", "let go, or close"],
  ["?", "help"],
];
const OWNERS_KEYS = [
  ["U, R", "undo, redo"],
  ["M, or right-drag", "arrow or mark"],
  ["T", "hint"],
];

/** Each has four cells by three. `o` is a dot, `>` an arrow, and a small letter is ringed. */
const PICTURES = [
  [".oo.oRBo.oo.", "1. Place", "Take turns to put down a tile beside another."],
  ["R...GY>>....", "2. Slide", "Push a row of two or more tiles from its end."],
  ["r.....GY....", "3. Isolate", "A tile with no neighbour is cleared. Slide again!"],
] as const;

export function RulesInPictures() {
  return (
    <div class="iso-pictures">
      {PICTURES.map(([cells, title, words]) => (
        <div>
          <div class="iso-picture" aria-hidden="true">
            {[...cells].map((mark) => (
              <span class={`iso-${mark.toUpperCase()}`} data-mark={mark} />
            ))}
          </div>
          <strong>{title}</strong> {words}
        </div>
      ))}
    </div>
  );
}

function finePrint(rules: RulesView): string[] {
  const { contact, extra_turn, quiet_limit } = rules;
  const touch =
    contact === "stop" ? "stops at the edge or at another tile" : "takes along tiles in its way";
  const again =
    extra_turn === "any" ? "and you move again all the same" : "but then you do not move again";
  const quiet = quiet_limit ? `, or no tile is isolated for ${quiet_limit} moves` : "";
  return [
    `A row ${touch}. You may not push back the row that was just slid.`,
    `Isolating another player's tile helps them, ${again}.`,
    `It is a draw if no row can slide, a position comes up three times${quiet}.`,
    ...unusualRules(rules),
  ];
}

export function Help() {
  const { link } = useScreen();
  const keys = link.isGuest ? KEYS : [...KEYS, ...OWNERS_KEYS];
  const setPreviews = (on: boolean) => {
    link.previews = on;
  };
  return (
    <Dialog title="How to play">
      <span>
        <strong>Clear all four tiles of your colour to win.</strong> With two colours, either will
        do.
      </span>
      <RulesInPictures />
      <ul class="iso-fine-print">
        {finePrint(link.view.rules).map((line) => (
          <li>{line}</li>
        ))}
      </ul>
      <Checkbox
        text="Preview slides and the tiles that they isolate"
        checked={link.previews}
        choose={setPreviews}
      />
      <div class="iso-keys iso-faint">
        {keys.map(([key, text]) => (
          <span>
            <kbd>{key}</kbd> {text}
          </span>
        ))}
      </div>
    </Dialog>
  );
}
