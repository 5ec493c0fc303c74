import { started as library } from "./library.ts";
import type { FromWorker, Job, Progress, Reply, Request } from "./protocol.ts";

declare const WORKER_SOURCE: string;

const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** What a job ends with when it is stopped or replaced. */
export class Stopped extends Error {}

interface Waiting {
  resolve(reply: string): void;
  reject(error: Error): void;
}

/** Runs jobs in a worker, in the order asked. */
export class Runner {
  onProgress: (progress: Progress) => void = () => {};
  #worker: Promise<Worker> | undefined;
  #waiting: Waiting[] = [];

  async run<J extends Job>(job: J, request: Request<J>): Promise<Reply<J>> {
    this.#worker ??= this.#start();
    const reply = new Promise<string>((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#worker?.then((worker) => worker.postMessage(JSON.stringify({ job, ...request })), reject);
    });
    return JSON.parse(await reply);
  }

  /** A busy worker hears no message, so it is ended, and the next job starts another. */
  stop(why: Error = new Stopped()): void {
    if (this.#waiting.length === 0) return;
    this.#worker?.then((worker) => worker.terminate());
    this.#worker = undefined;
    for (const job of this.#waiting.splice(0)) job.reject(why);
  }

  #start(): Promise<Worker> {
    const started = library.then((module) => {
      const worker = new Worker(workerAddress);
      const hear = (message: FromWorker) => started === this.#worker && this.#hear(message);
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = ({ message }) => hear({ crash: message });
      worker.postMessage(module);
      return worker;
    });
    return started;
  }

  #hear(message: FromWorker): void {
    if ("progress" in message) this.onProgress(message.progress);
    else if ("reply" in message) this.#waiting.shift()?.resolve(message.reply);
    else if ("refusal" in message) this.#waiting.shift()?.reject(new Error(message.refusal));
    else this.stop(new Error(`the job failed, perhaps for want of memory (${message.crash})`));
  }
}
