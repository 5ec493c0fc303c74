// Opens the built page from its file, in the browser that BROWSER names, and acts as a user would.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "puppeteer-core";
import { ADDRESS, startBrowser } from "./browser.ts";

const executable = process.env.BROWSER ?? "/usr/bin/chromium";
export const isFirefox = executable.includes("firefox");
const browser = await startBrowser(executable);
after(() => browser.close());

export class Visit {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Loads the page as somebody who has never seen it. */
  async open(hash: string, address = ADDRESS): Promise<void> {
    if (this.page.url().startsWith("file:")) {
      await this.page.evaluate(() => addEventListener("pagehide", () => sessionStorage.clear()));
    }
    await this.page.goto("about:blank");
    await this.page.goto(address + hash);
    await this.page.waitForSelector("section:not([hidden])");
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.page.waitForSelector("section:not([hidden])");
  }

  async start(kind: string, grade = "easy"): Promise<void> {
    await this.press("New…");
    await this.page.select("#fresh [name=kind]", kind);
    if (kind !== "empty") await this.page.select("#fresh [name=grade]", grade);
    await this.press("Start");
    await this.page.waitForSelector("#fresh:not([open])");
  }

  /** Presses a button that saves a file, and returns its path. Only Chromium can be told where. */
  async saves(label: string): Promise<string> {
    const downloadPath = mkdtempSync(join(tmpdir(), "saved-"));
    await (await this.page.createCDPSession()).send("Page.setDownloadBehavior", {
      behavior: "allow",
      downloadPath,
    });
    await this.press(label);
    for (;;) {
      const [name] = readdirSync(downloadPath).filter((name) => /\.(html|csv|txt|svg)$/.test(name));
      if (name) return join(downloadPath, name);
      await new Promise((resolve) => setTimeout(resolve, 40));
    }
  }

  /** Waits until some element matches, and returns its text. */
  async sees(selector: string, pattern: RegExp): Promise<string> {
    const deadline = Date.now() + 60_000;
    for (;;) {
      const texts = await this.page.$$eval(selector, (all) =>
        all.map((one) => (one instanceof HTMLTextAreaElement ? one.value : (one.textContent ?? ""))),
      );
      const found = texts.find((text) => pattern.test(text));
      if (found !== undefined) return found;
      assert.ok(Date.now() < deadline, `${selector} says ${JSON.stringify(texts)}, and not ${pattern}`);
      await new Promise((resolve) => setTimeout(resolve, 40));
    }
  }

  async press(label: string): Promise<void> {
    const shown = "not(ancestor-or-self::*[@hidden]) and not(ancestor::dialog[not(@open)])";
    await this.page.locator(`::-p-xpath(//*[self::button or self::a][.="${label}" and ${shown}])`).click();
  }

  async fill(selector: string, text: string): Promise<void> {
    await this.page.$eval(selector, (field, value) => void Object.assign(field, { value }), text);
  }

  async clickSquare(name: string, button: "left" | "right" = "left"): Promise<void> {
    await this.page.locator(`[aria-label="${name}"], [aria-label^="${name},"]`).click({ button });
  }

  /** The squares that a screen reader would describe with this word. */
  squaresThatAre(state: string): Promise<string[]> {
    return this.page.$$eval(`[role=gridcell][aria-label*=", ${state}"]`, (cells) =>
      cells.map((cell) => cell.ariaLabel?.split(",")[0] ?? ""),
    );
  }

  async paste(text: string): Promise<void> {
    await this.press("Paste…");
    await this.fill("#paste textarea", text);
    await this.press("Open");
  }

  /** Waits until the address bar matches, and returns its fragment. */
  async link(pattern: RegExp): Promise<string> {
    await this.page.waitForFunction((source) => new RegExp(source).test(location.hash), {}, pattern.source);
    return this.page.evaluate(() => location.hash);
  }

  /** Waits until a part of the player matches, on the left or on the right. */
  watches(part: string, pattern: RegExp, side = 1): Promise<string> {
    return this.sees(`search-player >>> article:nth-child(${side}) ${part}`, pattern);
  }
}

/** A test that also fails on any console error, and on any request that leaves the page. */
export function visiting(name: string, hash: string, body: (visit: Visit) => Promise<void>): void {
  test(name, async () => {
    const page = await browser.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("request", (request) => {
      const url = request.url();
      if (!/^(blob:|data:|about:|file:.*\.html)/.test(url)) faults.push(`a request for ${url}`);
    });
    try {
      const visit = new Visit(page);
      await visit.open(hash);
      await body(visit);
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}
