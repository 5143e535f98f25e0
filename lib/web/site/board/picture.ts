import { h, parsePicture, svg } from "../dom.js";

const ZOOM = 2.2;

export interface Spot {
  x: number;
  y: number;
  room: number;
}

/** Cells to mark, by the class of their mark. */
export type Marks = Partial<Record<"last" | "check" | "chosen" | "target", Iterable<number>>>;

/** The library's picture of a position, with the page's own marks on it. */
export class Picture {
  readonly element = h("div", {
    class: "picture",
    tabindex: 0,
    role: "application",
    "aria-label": "Board. Arrow keys choose a cell, and Enter picks it.",
  });
  #outlines: SVGPathElement[] = [];
  #root: SVGSVGElement | undefined;
  #cursor: { cell: number; mark?: SVGElement } | undefined;

  show(text: string, marks: Marks = {}): void {
    const root = (this.#root = parsePicture(text));
    this.#outlines = [...root.querySelectorAll<SVGPathElement>(".cells > path")];
    const tints = (["last", "check", "chosen"] as const).flatMap((name) =>
      [...(marks[name] ?? [])].map((cell) => this.#outline(cell, name)),
    );
    root.querySelector(".cells")?.before(svg("g", {}, ...tints));
    for (const cell of marks.target ?? []) this.#markTarget(cell);
    this.element.replaceChildren(root);
    this.moveCursor(this.#cursor?.cell);
  }

  /** The width in pixels of a small cell, were the picture not zoomed. */
  get cellSize(): number {
    const rooms = this.spots.map(({ room }) => room).sort((a, b) => a - b);
    const scale = (this.#board?.getScreenCTM()?.a ?? 0) / (this.zoomed ? ZOOM : 1);
    return scale * (rooms[rooms.length >> 2] ?? 0);
  }

  get zoomed(): boolean {
    return this.element.classList.contains("zoomed");
  }

  /** A zoomed picture scrolls inside a frame of its old size. */
  set zoomed(zoomed: boolean) {
    const { element } = this;
    element.style.setProperty("--frame", `${element.clientHeight}px`);
    element.style.setProperty("--zoom", String(ZOOM));
    element.classList.toggle("zoomed", zoomed);
    element.scrollTo((element.scrollWidth - element.clientWidth) / 2, element.scrollHeight);
  }

  get spots(): Spot[] {
    return this.#outlines.map(spotOf);
  }

  get cursor(): number | undefined {
    return this.#cursor?.cell;
  }

  /** The keyboard's place on the board. */
  moveCursor(cell: number | undefined): void {
    this.#cursor?.mark?.remove();
    this.#cursor =
      cell === undefined || !this.#outlines[cell]
        ? undefined
        : { cell, mark: this.#outline(cell, "cursor") };
    if (this.#cursor?.mark) this.#board?.append(this.#cursor.mark);
  }

  /** The cell under a point of the window. */
  cellAt({ clientX, clientY }: { clientX: number; clientY: number }): number | undefined {
    const point = new DOMPoint(clientX, clientY).matrixTransform(
      this.#board?.getScreenCTM()?.inverse(),
    );
    const cell = this.#outlines.findIndex((outline) => outline.isPointInFill(point));
    return cell < 0 ? undefined : cell;
  }

  /** Draws a cell's piece at a point of the window, or without one puts it back. */
  carry(cell: number, to?: { clientX: number; clientY: number }): void {
    const piece = this.#find("piece", cell);
    const outline = this.#outlines[cell];
    if (!piece || !outline) return;
    const { x, y } = spotOf(outline);
    const point = to
      ? new DOMPoint(to.clientX, to.clientY).matrixTransform(this.#board?.getScreenCTM()?.inverse())
      : { x, y };
    piece.setAttribute("transform", `translate(${point.x - x} ${point.y - y})`);
    if (piece.nextSibling) this.#board?.append(piece);
  }

  get #board(): SVGGElement | null | undefined {
    return this.#root?.querySelector<SVGGElement>(".board");
  }

  #find(type: string, cell: number): SVGGElement | null | undefined {
    return this.#root?.querySelector<SVGGElement>(
      `.${type}[data-cell="${CSS.escape(this.#outlines[cell]?.dataset.cell ?? "")}"]`,
    );
  }

  #outline(cell: number, name: string): SVGElement | undefined {
    const outline = this.#outlines[cell];
    if (!outline) return undefined;
    const { x, y, room } = spotOf(outline);
    const attributes = { class: `mark ${name}`, "data-at": outline.dataset.cell };
    return outline.parentElement?.classList.contains("points")
      ? svg("circle", { ...attributes, cx: x, cy: y, r: 0.54 * room })
      : svg("path", { ...attributes, d: outline.getAttribute("d") ?? "" });
  }

  /** Marks a cell that can be clicked, unless the library has. */
  #markTarget(cell: number): void {
    const outline = this.#outlines[cell];
    if (!outline || ["quiet", "capture", "taken"].some((sign) => this.#find(sign, cell))) return;
    const { x, y, room } = spotOf(outline);
    const onPiece = Boolean(this.#find("piece", cell));
    this.#board?.append(
      svg("circle", {
        class: `target ${onPiece ? "ring" : "dot"}`,
        "data-at": outline.dataset.cell,
        cx: x,
        cy: y,
        r: (onPiece ? 0.43 : 0.14) * room,
      }),
    );
  }
}

function spotOf({ dataset }: SVGPathElement): Spot {
  return { x: Number(dataset.x), y: Number(dataset.y), room: Number(dataset.room) };
}
