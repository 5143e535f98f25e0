// The mouse, touch and the keyboard, as actions on cells.
import type { Picture, Spot } from "./picture.js";

export interface Actions {
  pick(cell: number): void;
  /** The cell whose piece is in hand, and may be dragged. */
  lifted(): number | undefined;
  /** Whether picking a cell would only take its piece in hand. */
  lifts(cell: number): boolean;
  /** The mouse or the keyboard's cursor rests on a cell, or on none. */
  point(cell: number | undefined): void;
  cancel(): void;
  /** Where the keyboard's cursor should first appear. */
  home(): number;
}

const DRAG_PIXELS = 6;

function listenToPointer(picture: Picture, actions: Actions): void {
  const { element } = picture;
  let press: { cell: number; x: number; y: number; waits: boolean; dragged: boolean } | undefined;

  element.addEventListener("pointerdown", (event) => {
    const cell = picture.cellAt(event);
    if (!event.isPrimary || event.button !== 0) return;
    picture.moveCursor(undefined);
    if (cell === undefined) {
      actions.cancel();
      return;
    }
    // A press may turn out to be a drag of the piece in hand, or a finger that scrolls. Then it counts when it ends.
    const waits =
      actions.lifted() === cell || (event.pointerType === "touch" && !actions.lifts(cell));
    press = { cell, x: event.clientX, y: event.clientY, waits, dragged: false };
    element.setPointerCapture(event.pointerId);
    if (!waits) actions.pick(cell);
  });
  // A finger that has lifted a piece drags it. Any other scrolls the page.
  element.addEventListener(
    "touchstart",
    (event) => {
      if (press && actions.lifted() === press.cell) event.preventDefault();
    },
    { passive: false },
  );
  // Without this a tap ends in a click, on whatever choice has appeared under the finger meanwhile.
  element.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault();
  });
  element.addEventListener("pointermove", (event) => {
    if (!press) {
      if (event.pointerType === "mouse") actions.point(picture.cellAt(event));
      return;
    }
    press.dragged ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_PIXELS;
    if (press.dragged && actions.lifted() === press.cell) picture.carry(press.cell, event);
  });
  const release = (event: PointerEvent) => {
    if (!press) return;
    const { cell, waits, dragged } = press;
    press = undefined;
    if (dragged) picture.carry(cell);
    const to = event.type === "pointerup" ? picture.cellAt(event) : undefined;
    if (to === undefined) return;
    if (dragged && to !== cell && actions.lifted() === cell) actions.pick(to);
    else if (waits && to === cell && !(dragged && actions.lifted() === cell)) actions.pick(to);
  };
  element.addEventListener("pointerup", release);
  element.addEventListener("pointercancel", release);
  element.addEventListener("pointerleave", () => actions.point(undefined));
}

const directions: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The nearest cell in a direction, where a step aside counts for more than a step ahead. */
export function neighbour(spots: Spot[], from: number, [dx, dy]: [number, number]): number {
  const origin = spots[from] ?? { x: 0, y: 0 };
  let best = { cell: from, cost: Infinity };
  spots.forEach(({ x, y }, cell) => {
    const ahead = (x - origin.x) * dx + (y - origin.y) * dy;
    const cost = ahead + 1.5 * Math.abs((x - origin.x) * dy - (y - origin.y) * dx);
    if (ahead > 2 && cost < best.cost) best = { cell, cost };
  });
  return best.cell;
}

function listenToKeys(picture: Picture, actions: Actions): void {
  // After a click on the board, left and right still step through the game, until another key is used.
  let clicked = false;
  picture.element.addEventListener("pointerdown", () => (clicked = true));
  picture.element.addEventListener("blur", () => (clicked = false));
  picture.element.addEventListener("keydown", (event) => {
    if (clicked && ["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    const direction = directions[event.key];
    const { cursor } = picture;
    const picks = event.key === "Enter" || event.key === " ";
    if (event.key === "Escape") actions.cancel();
    if (event.altKey || event.ctrlKey || event.metaKey || !(direction ?? picks)) return;
    event.preventDefault();
    clicked = false;
    if (cursor !== undefined && !direction) {
      actions.pick(cursor);
      return;
    }
    picture.moveCursor(
      cursor === undefined || !direction
        ? actions.home()
        : neighbour(picture.spots, cursor, direction),
    );
    actions.point(picture.cursor);
  });
}

export function listen(picture: Picture, actions: Actions): void {
  listenToPointer(picture, actions);
  listenToKeys(picture, actions);
}
