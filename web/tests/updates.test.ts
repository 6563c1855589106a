// A host whose files change while the page is open.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { test as base, expect, repository, SHORT } from "./phone";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
};

interface Host {
  address: string;
  /** Stands between a built file and the browser. It throws for a file that is gone. */
  edit: (path: string, body: Buffer) => Buffer | string;
}

const test = base.extend<{ host: Host }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from its pattern
  host: async ({}, use) => {
    const host: Host = { address: "", edit: (_, body) => body };
    const server = createServer(({ url = "/" }, response) => {
      const path = url === "/" ? "/index.html" : url;
      try {
        const body = host.edit(path, readFileSync(repository(`web/dist${path}`)));
        response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "" }).end(body);
      } catch {
        response.writeHead(404).end();
      }
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    host.address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    await use(host);
    server.close().closeAllConnections();
  },
  baseURL: ({ host }, use) => use(host.address),
});

test("the first visit needs no file that an update could take away", async ({
  phone,
  page,
  host,
}) => {
  await page.goto("#/rules");
  await expect(page.locator(".in-use h2")).toHaveText("Classic Farkle");
  host.edit = () => {
    throw new Error("gone");
  };
  await phone.useRules(SHORT);
  await phone.tellScores("500", "900");
  await phone.tap("123446");
  await phone.expectAnswer("exact");
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("Reload replaces a version whose engine failed", async ({ phone, page, host }) => {
    // The broken version keeps its engine under another revision.
    host.edit = (path, body) => {
      if (path === "/sw.js")
        return `${body}`.replace('.wasm",revision:null', '.wasm",revision:"0"');
      return path.endsWith(".wasm") ? "broken" : body;
    };
    await page.goto("");
    await expect(phone.alert).toContainText("did not load");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.edit = (_, body) => body;
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await phone.press("Reload");
    await expect(phone.line).toContainText("Tap the");
  });
});
