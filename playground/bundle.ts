// Joins the page, its style, its scripts and the WebAssembly module into one file.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

function bundled(entry: string, define: Record<string, string> = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    define,
  });
  return outputFiles.map((file) => file.text).join("");
}

const module = gzipSync(readFileSync("generated/queenside_web_bg.wasm"), { level: 9 }).toString("base64");
const version = /^version = "(.*)"/m.exec(readFileSync("../Cargo.toml", "utf8"))?.[1] ?? "";
const script = bundled("src/main.ts", {
  VERSION: JSON.stringify(version),
  WORKER_SOURCE: JSON.stringify(bundled("src/worker.ts")),
  GZIPPED_MODULE: JSON.stringify(module),
});
const page = readFileSync("src/page.html", "utf8")
  .replaceAll("/* version */", version)
  .replace("/* style */", () => bundled("src/page.css"))
  .replace("/* script */", () => script);

mkdirSync("../dist", { recursive: true });
writeFileSync("../dist/playground.html", page);
console.log(`dist/playground.html: ${Buffer.byteLength(page).toLocaleString("en-GB")} bytes`);
