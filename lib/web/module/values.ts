import type { Pointer } from "./exports.js";

type Container = unknown[] | Record<string, unknown>;

/** Builds the values that ../wasm/bridge.h describes. */
export class ValueBuilder {
  #open: Container[] = [];
  #value: unknown;
  /** Keys are C's string literals, so an address always has the same text. */
  readonly #keys = new Map<Pointer, string>();

  constructor(private readonly text: (pointer: Pointer) => string) {}

  readonly imports = {
    open_object: (key: Pointer) => this.#open.push(this.#put(key, {})),
    open_list: (key: Pointer) => this.#open.push(this.#put(key, [])),
    close_value: () => this.#open.pop(),
    put_number: (key: Pointer, number: number) => this.#put(key, number),
    put_flag: (key: Pointer, flag: number) => this.#put(key, flag !== 0),
    put_text: (key: Pointer, text: Pointer) => this.#put(key, this.text(text)),
  };

  /** Gives what has been built, or undefined, and starts afresh. */
  take(): unknown {
    const value = this.#value;
    this.#value = undefined;
    if (this.#open.length > 0) this.#open = [];
    return value;
  }

  #put<T>(key: Pointer, value: T): T {
    const container = this.#open.at(-1);
    if (!container) this.#value = value;
    else if (Array.isArray(container)) container.push(value);
    else container[this.#key(key)] = value;
    return value;
  }

  #key(pointer: Pointer): string {
    const key = this.#keys.get(pointer) ?? this.text(pointer);
    this.#keys.set(pointer, key);
    return key;
  }
}
