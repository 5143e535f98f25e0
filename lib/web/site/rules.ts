// The page's side of a worker. A worker that crashes or does not answer is replaced.
import type { Failure, Reply } from "./protocol.js";
import type { Service } from "./worker/service.js";

/** The sandbox ends a call well before this. It is for a fault that the sandbox misses. */
const PATIENCE_SECONDS = 25;

export class RulesError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

/** The request was given up by the page itself, and needs no message. */
export class Cancelled extends Error {}

const folder =
  document.currentScript instanceof HTMLScriptElement ? document.currentScript.src : location.href;
let workerUrl: Promise<string> | undefined;

/**
 * The worker's code comes as a string in an ordinary script. Unlike a worker's own file, that also
 * loads from another site, and from a folder with no server.
 */
function loadWorkerCode(): Promise<string> {
  return (workerUrl ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL("boardgraph-rules.js", folder).href;
    script.onload = () => {
      const { boardgraphRules } = window as unknown as { boardgraphRules: string };
      resolve(URL.createObjectURL(new Blob([boardgraphRules], { type: "text/javascript" })));
    };
    script.onerror = () => {
      workerUrl = undefined;
      reject(new Error(`cannot load ${script.src}`));
    };
    document.head.append(script);
  }));
}

export class Rules {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #cancellations = 0;
  #abandon: ((error: Error) => void) | undefined;

  constructor(private readonly patience = PATIENCE_SECONDS) {}

  /** Requests are answered one at a time, in order. */
  ask<M extends keyof Service>(
    method: M,
    ...args: Parameters<Service[M]>
  ): Promise<ReturnType<Service[M]>> {
    const cancellations = this.#cancellations;
    const answer = this.#queue.then(async () => {
      const url = await loadWorkerCode();
      if (cancellations !== this.#cancellations) throw new Cancelled();
      return this.#send((this.#worker ??= new Worker(url)), method, args);
    });
    this.#queue = answer.catch(() => undefined);
    return answer as Promise<ReturnType<Service[M]>>;
  }

  /** Gives up every request so far. */
  cancel(): void {
    this.#cancellations++;
    this.#abandon?.(new Cancelled());
  }

  /** Also frees the worker's memory. */
  close(): void {
    this.cancel();
    this.#dismiss();
  }

  #dismiss(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  async #send(worker: Worker, method: string, args: unknown[]): Promise<unknown> {
    let timer = 0;
    const reply = await new Promise<Reply>((resolve, reject) => {
      const abandon = (this.#abandon = (error) => {
        this.#dismiss();
        reject(error);
      });
      timer = window.setTimeout(
        abandon,
        1000 * this.patience,
        new Error(`the rules gave no answer in ${this.patience} seconds`),
      );
      worker.onmessage = (event: MessageEvent<Reply>) => resolve(event.data);
      worker.onerror = () => abandon(new Error("the rules could not be started in this browser"));
      worker.postMessage({ method, args });
    }).finally(() => {
      clearTimeout(timer);
      this.#abandon = undefined;
    });
    if ("value" in reply) return reply.value;
    if (reply.crashed) this.#dismiss();
    throw new RulesError(reply.failure);
  }
}

/** For quick requests, from every board of the page. */
export const rules = new Rules();
