import type { Pointer } from "./exports.js";
import type { Handle } from "./handle.js";
import type { Native } from "./native.js";
import { type Change, type Notation, notations, type Stage } from "./types.js";

/** @internal One filling of a C list of moves. */
export interface Listing {
  readonly native: Native;
  readonly position: Handle;
  /** Keeps the position from being collected while a move of it is held. */
  readonly owner: object;
  readonly list: Pointer;
  /** The list has been filled again. */
  stale: boolean;
}

/** A legal move. It serves in the position that listed it, also after others are pushed and popped. */
export class Move {
  /** Where the mover stands. A drop has none. */
  readonly from: number | undefined;
  /** Where it ends. A forced pass has none. */
  readonly to: number | undefined;

  /** @internal */
  constructor(
    /** @internal */ readonly listing: Listing,
    /** @internal */ readonly index: number,
  ) {
    const from = listing.native.c.bg_move_from(listing.list, index);
    const to = listing.native.c.bg_move_to(listing.list, index);
    this.from = from < 0 ? undefined : from;
    this.to = to < 0 ? undefined : to;
  }

  /** Its own name, such as "e2e4". */
  toString(): string {
    const { native, position } = this.listing;
    const { c, out, error } = native;
    return native.text(
      native.pointerOf(c.bg_move_text(position.pointer, this.list, this.index, out, error)),
    );
  }

  write(notation: Notation): string {
    const { native, position } = this.listing;
    const { c, out, error } = native;
    return native.textOf(
      c.bg_move_write(
        position.pointer,
        this.list,
        this.index,
        notations.indexOf(notation),
        out,
        error,
      ),
    );
  }

  changes(): Change[] {
    const { native, position } = this.listing;
    return native.built(
      native.c.web_changes(position.pointer, this.list, this.index, native.error),
    ) as Change[];
  }

  /** At least one. */
  stages(): Stage[] {
    const { native, position } = this.listing;
    return native.built(
      native.c.web_stages(position.pointer, this.list, this.index, native.error),
    ) as Stage[];
  }

  /** @internal */
  get list(): Pointer {
    if (this.listing.stale) throw new TypeError("this move was listed in another position");
    return this.listing.list;
  }
}
