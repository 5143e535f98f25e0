// <boardgraph-board>: a playable board for any page. docs/playground.md lists its attributes.
import styles from "boardgraph:table-styles";
import { stepButtons } from "./board/steps.js";
import { Table } from "./board/table.js";
import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import type { Line } from "./protocol.js";
import { rules } from "./rules.js";
import { Session, sittingOf } from "./session.js";
import { variantOf } from "./variant.js";
import { capital, describeError } from "./words.js";

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

class BoardElement extends HTMLElement {
  static readonly observedAttributes = [
    "game",
    "definition",
    "position",
    "moves",
    "computer",
    "turned",
  ];
  readonly #root = this.attachShadow({ mode: "open" });
  #session: Session | undefined;
  #openings = 0;

  connectedCallback(): void {
    this.#root.adoptedStyleSheets = [sheet];
    void this.#open();
  }

  disconnectedCallback(): void {
    this.#openings++;
    this.#session?.close();
  }

  attributeChangedCallback(): void {
    if (this.isConnected) void this.#open();
  }

  #words(attribute: string): string[] {
    return this.getAttribute(attribute)?.split(/\s+/).filter(Boolean) ?? [];
  }

  async #line(): Promise<Line> {
    const name = this.getAttribute("game") ?? "chess";
    const builtIn = async () =>
      (await rules.ask("catalogue")).games.find((game) => game.name === name)?.definition;
    const definition = this.getAttribute("definition") ?? (await builtIn()) ?? variantOf(name);
    return { definition, start: this.getAttribute("position") ?? "", moves: this.#words("moves") };
  }

  async #open(): Promise<void> {
    const opening = ++this.#openings;
    // Attributes that are set together open the game once.
    await Promise.resolve();
    if (opening !== this.#openings) return;
    this.#session?.close();
    try {
      const turned = this.getAttribute("turned");
      const degrees = turned === "" ? NaN : Math.round(Number(turned));
      if (!Number.isFinite(degrees)) throw new Error("turned needs a number of degrees");
      const session = await Session.open(sittingOf(await this.#line(), { degrees }));
      if (opening === this.#openings) this.#show(session);
    } catch (error) {
      if (opening === this.#openings)
        this.#root.replaceChildren(
          h("p", { class: "message problem", role: "alert" }, capital(describeError(error))),
        );
    }
  }

  #show(session: Session): void {
    const { sides } = session.scene.game;
    const names = this.#words("computer");
    const unknown = names.find((name) => !sides.includes(name));
    if (unknown)
      throw new Error(`there is no side '${unknown}'; computer takes any of "${sides.join(" ")}"`);
    const computer = names.map((name) => sides.indexOf(name));
    const { line, ply } = session.sitting;
    const controls = stepButtons(session);
    controls.append(
      iconButton("undo", "Take back", () => session.takeBack()),
      iconButton("restart", "Start again", () => session.request({ line, ply })),
    );
    this.#session = session;
    this.#root.replaceChildren(new Table(session).element, controls);
    if (computer.length > 0) session.request({ computer });
  }
}

if (!customElements.get("boardgraph-board"))
  customElements.define("boardgraph-board", BoardElement);
