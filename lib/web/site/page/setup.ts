// Setting up a position: pieces to put down, the side to move, and the position's text.
import { NEUTRAL, type Piece } from "../../module/types.js";
import { figure } from "../board/figure.js";
import type { Brush } from "../board/table.js";
import { button, field, form, h, refill } from "../dom.js";
import { icon } from "../icons.js";
import type { Edit } from "../protocol.js";
import { rules } from "../rules.js";
import { capital, describeError, pieceName } from "../words.js";
import { type App, report } from "./app.js";

type Tool = Piece | "remove" | "play";

const keyOf = (tool: Tool) => (typeof tool === "string" ? tool : `${tool.side} ${tool.kind}`);

export class Setup {
  readonly element: HTMLElement;
  readonly #palette = h("div", {
    class: "palette",
    role: "group",
    "aria-label": "Pieces to put down",
  });
  readonly #tools = h("div", { class: "actions" });
  readonly #sides = h("div", { class: "segments", role: "group", "aria-label": "Side to move" });
  readonly #text = field("Position", { class: "code" });
  #tool: Tool = "play";

  constructor(
    private readonly app: App,
    setStart: (position: string) => void,
  ) {
    const restart = (start: string) => () => app.restart(start).catch(report);
    this.element = h(
      "section",
      { class: "stack" },
      h("h2", {}, "Set up a position"),
      h("p", { class: "soft" }, "Choose a piece, then click cells to put it down."),
      this.#palette,
      this.#tools,
      h("div", { class: "row" }, h("span", {}, "To move"), this.#sides),
      form({ class: "actions" }, () => this.#readText(), this.#text, h("button", {}, "Set")),
      h(
        "div",
        { class: "actions" },
        button({}, restart("empty"), "Clear"),
        button({}, restart(""), "Usual start"),
        button(
          { title: "Writes this position into the definition" },
          () => setStart(app.session.scene.text),
          "Make this the start",
        ),
      ),
    );
    app.session.watch(() => this.#show());
    for (const event of ["tab", "open"] as const) app.on(event, () => this.#choose("play"));
  }

  /** An edit is worked out when its turn comes, so that quick clicks add up. */
  #edit(edit: () => Edit): void {
    this.app
      .restart((line) => rules.ask("edit", line, edit()))
      .catch((error: unknown) => this.app.table.say(describeError(error), true));
  }

  #addToHand(piece: Piece, more: number): void {
    this.#edit(() => {
      const held = this.app.session.scene.hands.find((other) => keyOf(other) === keyOf(piece));
      return { type: "hand", piece, count: (held?.count ?? 0) + more };
    });
  }

  #brush(tool: Exclude<Tool, "play">): Brush {
    return {
      cell: (cell) => {
        this.#edit(() => {
          const there = this.app.session.scene.pieces[cell];
          return {
            type: "piece",
            cell,
            piece: tool === "remove" || (there && keyOf(there) === keyOf(tool)) ? undefined : tool,
          };
        });
      },
      held: (piece) => this.#addToHand(piece, -1),
    };
  }

  #choose(tool: Tool): void {
    this.#tool = tool;
    this.app.table.setBrush(tool === "play" ? undefined : this.#brush(tool));
    this.#show();
  }

  async #readText(): Promise<void> {
    const [start = "", moves = ""] = this.#text.value.trim().split(/\s+moves\s+/);
    try {
      const line = {
        ...this.app.session.sitting.line,
        start,
        moves: moves.split(/\s+/).filter(Boolean),
      };
      const { trouble } = await rules.ask("scene", line, 0, 0);
      if (trouble) throw new Error(trouble);
      await this.app.restart(start);
      if (moves) await this.app.session.change({ line, ply: line.moves.length });
    } catch (error) {
      this.app.table.say(describeError(error), true);
    }
  }

  #show(): void {
    const { scene, sitting } = this.app.session;
    const { sides, kinds } = scene.game;
    const chosen = this.#tool;
    const toolButton = (
      tool: Tool,
      attributes: Record<string, string>,
      ...content: (Node | string | undefined)[]
    ) =>
      button(
        {
          ...attributes,
          "data-key": keyOf(tool),
          "aria-pressed": String(keyOf(tool) === keyOf(chosen)),
        },
        () => this.#choose(tool),
        ...content,
      );
    const tile = (piece: Piece) =>
      toolButton(
        piece,
        {
          class: "tile",
          title: pieceName(scene.game, piece),
          "aria-label": pieceName(scene.game, piece),
        },
        figure(scene, piece),
      );
    const hasNeutrals =
      /\bneutral\b/.test(sitting.line.definition) || kinds.some(({ symbol }) => symbol === "*");
    refill(
      this.#palette,
      ...[...sides.keys(), ...(hasNeutrals ? [NEUTRAL] : [])].map((side) =>
        h("div", {}, ...kinds.map((_, kind) => tile({ side, kind }))),
      ),
    );
    refill(
      this.#tools,
      toolButton("play", {}, icon("hand"), "Make moves"),
      toolButton("remove", {}, icon("bin"), "Remove"),
      typeof chosen !== "string" &&
        chosen.side !== NEUTRAL &&
        button({ "data-key": "hand" }, () => this.#addToHand(chosen, 1), icon("plus"), "In hand"),
    );
    refill(
      this.#sides,
      ...sides.map((name, side) =>
        button(
          { "data-key": side, "aria-pressed": String(side === scene.side) },
          () => this.#edit(() => ({ type: "side", side })),
          capital(name),
        ),
      ),
    );
    this.#text.value = scene.text;
  }
}
