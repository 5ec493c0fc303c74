// The library in the page's own thread, for the jobs that need no search.

import init, { run } from "../generated/queenside_web.js";
import type { QuickJob, Reply, Request } from "./protocol.ts";

declare const GZIPPED_MODULE: string;

async function start(): Promise<WebAssembly.Module> {
  const packed = new Blob([Uint8Array.from(atob(GZIPPED_MODULE), (byte) => byte.charCodeAt(0))]);
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  const module = await WebAssembly.compile(await unpacked.arrayBuffer());
  await init({ module_or_path: module });
  return module;
}

export const started = start();

/** Only once it has `started`. */
export function ask<J extends QuickJob>(job: J, request: Request<J>): Reply<J> {
  return JSON.parse(run(JSON.stringify({ job, ...request })));
}
