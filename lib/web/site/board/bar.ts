import { button, h, refill, replace } from "../dom.js";
import { iconButton } from "../icons.js";
import type { Offer, Scene } from "../protocol.js";
import type { Session } from "../session.js";
import { capital, describeState, pieceName } from "../words.js";
import { emblem } from "./figure.js";
import { finished, playOrChoose, type Selection, type Step } from "./picker.js";
import type { Picture } from "./picture.js";

/** A board with smaller cells may be zoomed. */
const SMALL_CELL_PIXELS = 32;

function prompt({ game, pieces, side }: Scene, selection: Selection): string {
  const { from = -1, made, offers } = selection;
  const piece = pieces[from];
  if (made.length > 0) {
    const rules = new Set(offers.flatMap(({ stages }) => stages[made.length]?.rule ?? []));
    return `The move ${finished(selection).length > 0 ? "may go" : "goes"} on: ${[...rules].join(" or ")}. Choose a marked cell.`;
  }
  if (!piece)
    return offers.length > 0 ? "Choose a marked cell." : "That piece cannot be put down now.";
  const name = `The ${pieceName(game, piece)} on ${game.cells[from] ?? ""}`;
  if (offers.length > 0) return `${name}: choose a marked cell.`;
  return piece.side === side ? `${name} cannot move now.` : `${name} could move like this.`;
}

/** What stands under the board: whose move it is, the buttons for a move in hand, and one message. */
export class Bar {
  readonly #state = h("div", { class: "state", role: "status" });
  readonly #buttons = h("div", { class: "buttons" });
  readonly #message = h("p", { class: "message", role: "status" });
  readonly #zoom = iconButton("zoom", "Zoom", () => {
    this.picture.zoomed = !this.picture.zoomed;
    this.#showZoom();
  });
  readonly #turn = iconButton("turn", "Turn the board", () => {
    const sides = this.session.scene.game.sides.length;
    const angle = sides === 3 || sides === 4 ? 360 / sides : 180;
    this.session.request(({ degrees }) => ({ degrees: (degrees + angle) % 360 }));
  });
  readonly element = h(
    "div",
    {},
    h("div", { class: "bar" }, this.#state, this.#buttons, this.#zoom, this.#turn),
    this.#message,
  );

  constructor(
    private readonly session: Session,
    private readonly picture: Picture,
    private readonly take: (step: Step) => void,
  ) {
    new ResizeObserver(() => requestAnimationFrame(() => this.#showZoom())).observe(
      picture.element,
    );
  }

  /** `lone` is a kind that the board shows in place of the position. */
  show(selection: Selection | undefined, offers: Offer[], lone: number | undefined): void {
    const { scene, thinking } = this.session;
    const kind = scene.game.kinds[lone ?? -1];
    const side = scene.outcome ? scene.outcome.winner : scene.side;
    replace(
      this.#state,
      !kind && side !== undefined && emblem(scene, side),
      h("b", {}, kind ? `How the ${kind.name} moves` : describeState(scene)),
      thinking && h("span", { class: "thinking" }, "thinking"),
    );
    this.#state.classList.toggle("over", scene.outcome !== undefined && !kind);
    this.#showButtons(selection?.made.length ? selection : undefined, kind ? [] : offers);
    this.#showZoom();
    if (selection) this.say(prompt(scene, selection));
    else this.say(scene.trouble ?? "", true);
  }

  say(text: string, isProblem = false): void {
    // The name of a move or a cell keeps its small letter.
    this.#message.textContent = /^\S*\d/.test(text) ? text : capital(text);
    this.#message.classList.toggle("problem", isProblem);
  }

  #showZoom(): void {
    const { picture } = this;
    this.#zoom.hidden = !picture.zoomed && picture.cellSize >= SMALL_CELL_PIXELS;
    this.#zoom.setAttribute("aria-pressed", String(picture.zoomed));
  }

  #showButtons(begun: Selection | undefined, offers: Offer[]): void {
    const ended = begun ? finished(begun) : [];
    const passes = begun ? [] : offers.filter(({ passes }) => passes);
    refill(
      this.#buttons,
      ended.length > 0 &&
        button({ class: "primary" }, () => this.take(playOrChoose(ended)), "End the move"),
      begun && button({}, () => this.take({ type: "clear" }), "Cancel"),
      passes.length > 0 &&
        button({ "data-key": "pass" }, () => this.take(playOrChoose(passes)), "Pass"),
    );
  }
}
