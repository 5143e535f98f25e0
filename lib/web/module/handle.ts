import type { Pointer } from "./exports.js";

const collected = new FinalizationRegistry<Handle>((handle) => {
  handle.close();
});

/**
 * A C object. It is freed once it is closed, or its owner is collected, and no other handle needs it.
 * `release` must not refer to the owner, which would then never be collected.
 */
export class Handle {
  #users = 1;
  #closed = false;

  constructor(
    owner: object,
    private readonly address: Pointer,
    private readonly release: (pointer: Pointer) => void,
    private readonly needed?: Handle,
  ) {
    if (needed) needed.#users++;
    collected.register(owner, this);
  }

  get pointer(): Pointer {
    this.checkOpen();
    return this.address;
  }

  checkOpen(): void {
    if (this.#closed) throw new TypeError("this object has been freed");
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#leave();
  }

  #leave(): void {
    if (--this.#users > 0) return;
    this.release(this.address);
    if (this.needed) this.needed.#leave();
  }
}
