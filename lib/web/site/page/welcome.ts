// The game that a first visit opens on.
import { isSameLine, sittingOf } from "../session.js";
import type { App } from "./app.js";

const definition = `format 2
game twisted-chess extends chess
about Chess on a Möbius strip: what leaves by one side
about comes back by the other, upside down.

# Try cylinder or klein in place of moebius.
board moebius 8x8

# Try NW, and the knight also steps one cell straight.
# With NN it leaps on and on.
piece knight
  betza N
`;

export const welcome = sittingOf(
  { definition, start: "", moves: ["e2e3", "d7d6", "d1f3", "c7c5"] },
  { computer: [1] },
);

/** Selects the queen, whose lines cross the seam, if this game is on the board. */
export function pointOutSeam({ session, table }: App): void {
  if (isSameLine(session.shown, welcome.line)) table.pick(session.scene.game.cells.indexOf("f3"));
}
