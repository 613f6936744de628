// The rules in a few lines, and the keys.

import { counted, div, h, span } from "../dom";
import type { Link } from "../link";
import type { RulesView } from "../protocol";
import { checkbox } from "./fields";
import { unusualRules } from "./rules";
import type { Sheet } from "./sheet";

const KEYS = [
  ["Arrows, or c3", "go to a cell"],
  ["N", "next choice"],
  ["Enter, Space", "place or slide"],
  ["S", "switch colour"],
  ["P", "pass"],
  ["Esc", "let go, or close a panel"],
  ["?", "help"],
];
const OWNERS_KEYS = [
  ["U, R", "undo, redo"],
  ["M, or right-drag", "arrow or mark"],
  ["T", "hint"],
];

function rulesInWords(rules: RulesView): string[][] {
  const { contact, extra_turn, max_slide, quiet_limit } = rules;
  const unusual = unusualRules(rules).join(" ");
  const reach = max_slide ? `up to ${counted(max_slide, "cell")}` : "any distance";
  const touch =
    contact === "stop" ? "stops at the edge or at another tile" : "takes along tiles in its way";
  const again = extra_turn === "any" ? "and move again" : "and move again if one was yours";
  const quiet = quiet_limit ? `, or ${counted(quiet_limit, "move")} in a row isolate nothing` : "";
  return [
    ["Goal", "Get all four tiles of your colour off the board. With two colours, either will do."],
    ["Place", "Take turns to put down a tile. It must share a side with one on the board."],
    [
      "Slide",
      `Push a row of two or more tiles from its end, ${reach}. It ${touch}. You may not push back the row that was just slid.`,
    ],
    [
      "Isolate",
      `A tile left with no neighbour on any side is isolated. Take it, whoever's it is, ${again}.`,
    ],
    ["Draw", `No row can slide, a position comes up three times${quiet}.`],
    ...(unusual ? [["House rules", unusual]] : []),
  ];
}

export function openHelp(sheet: Sheet, link: Link): void {
  const previews = checkbox("Preview slides and the tiles that they isolate", link.previews);
  previews.input.onchange = () => {
    link.previews = previews.input.checked;
  };
  const rules = rulesInWords(link.view.rules).flatMap(([term, text]) => [
    h("strong", "", {}, term),
    span("", text),
  ]);
  const all = link.isGuest ? KEYS : [...KEYS, ...OWNERS_KEYS];
  const keys = all.map(([key, text]) => span("", h("kbd", "", {}, key), text));
  sheet.open("How to play", [
    div("terms", ...rules),
    div("keys", ...keys),
    previews.el,
    !link.isGuest &&
      span(
        "faint",
        "To learn by doing in ten minutes, open learn.ipynb, or run this in a cell: ",
        h("code", "", {}, "from isolate_widget import tutorial; tutorial()"),
      ),
    sheet.buttons("Close"),
  ]);
}
