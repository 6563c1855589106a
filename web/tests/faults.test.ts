import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, repository, SHORT, test } from "./phone";

/** Writes into the page's database, or makes one of version 1 if there is none. */
function store(page: Page, stores: Record<string, [key: string | null, value: unknown][]>) {
  return page.evaluate(async (stores) => {
    const opening = indexedDB.open("setaside", 1);
    const keyPaths = {
      games: "id",
      houseRules: "name",
      settings: null,
      tables: null,
      tableUse: "key",
    };
    opening.onupgradeneeded = () => {
      for (const [name, keyPath] of Object.entries(keyPaths))
        opening.result.createObjectStore(name, { keyPath });
    };
    await new Promise((done) => opening.addEventListener("success", done));
    const writing = opening.result.transaction(Object.keys(stores), "readwrite");
    for (const [name, entries] of Object.entries(stores)) {
      for (const [key, value] of entries) writing.objectStore(name).put(value, key ?? undefined);
    }
    await new Promise((done) => writing.addEventListener("complete", done));
    opening.result.close();
  }, stores);
}

test("what version 1 stored still opens", async ({ phone, page }) => {
  await page.goto("icon.svg");
  await store(
    page,
    JSON.parse(readFileSync(repository("web/tests/stored-version-1.json"), "utf8")),
  );
  await page.clock.setFixedTime(1790000000000);
  await page.goto("");
  await expect(page.getByRole("link", { name: "Rules: Friday" })).toBeVisible();
  await expect(page.locator(".facts")).toContainText("You 600 v 900300 in hand");
  await expect(phone.line).toContainText("four dice");
  await page.clock.setFixedTime(1790000000000 + 13 * 3600_000);
  await page.reload();
  await expect(phone.button("Add scores")).toBeVisible();
  await phone.follow("History");
  await phone.follow("Play on");
  await expect(phone.scores).toHaveText(["600", "0"]);
  await phone.follow("Rules");
  await expect(phone.button("Friday")).toHaveAttribute("aria-pressed", "true");
});

test("blocked storage gets a message, and play goes on", async ({ phone, page }) => {
  await page.addInitScript(() => {
    function deny(): never {
      throw new DOMException("denied", "SecurityError");
    }
    Object.assign(window, { BroadcastChannel: deny });
    Object.defineProperty(navigator, "serviceWorker", { get: deny });
    indexedDB.open = deny;
    navigator.locks.request = async () => deny();
  });
  await phone.useRules(SHORT);
  await expect(phone.notices).toContainText("does not let Setaside save");
  await phone.startGame("Ann", "Bob");
  await phone.enterTotals(600, 700);
  await expect(phone.scores).toHaveText(["600", "700"]);
  await expect(page.getByText("Not saved")).toBeVisible();
  await phone.press("Game menu");
  expect(await phone.download("Save as a file")).toContain("+700");
});

test("full storage gets a message, and the moves are stored once there is room", async ({
  phone,
  page,
}) => {
  await phone.useRules(SHORT);
  await phone.startGame("Ann", "Bob");
  const makeRoom = await page.evaluateHandle(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    return () => Object.assign(IDBObjectStore.prototype, { put });
  });
  await phone.enterTotals(600);
  await expect(phone.notices).toContainText("Storage is full");
  await expect(phone.scores).toHaveText(["600", "0"]);
  await makeRoom.evaluate((act) => void act());
  await phone.enterTotals(700);
  await expect(page.getByText("Not saved")).toBeHidden();
  await page.reload();
  await expect(phone.scores).toHaveText(["600", "700"]);
});

test("a damaged table is solved again", async ({ phone, page }) => {
  await phone.useRules(SHORT);
  await phone.tellScores("500", "900");
  await phone.tap("123446");
  await phone.expectAnswer("exact");
  const answer = await phone.line.innerText();
  await page.goto("icon.svg");
  await page.evaluate(async () => {
    const opening = indexedDB.open("setaside");
    await new Promise((done) => opening.addEventListener("success", done));
    const writing = opening.result.transaction("tables", "readwrite");
    const walk = writing.objectStore("tables").openCursor();
    walk.onsuccess = () => {
      walk.result?.update(walk.result.value.fill(7, -900, -800));
      walk.result?.continue();
    };
    await new Promise((done) => writing.addEventListener("complete", done));
  });
  await page.goto("");
  await expect(phone.notices).toContainText("A stored table was damaged");
  await phone.expectAnswer("exact", answer);
});

test("a bad link or file is explained, and changes nothing", async ({ phone, page }) => {
  await page.goto("#/rules/shared?rules=extends%3D%22box");
  await expect(phone.alert).toContainText("cut short");
  await page.goto("#/rules/shared?rules=targit%3D5&name=x");
  await expect(phone.alert).toContainText('did you mean "target"');
  await page.goto("#/game/404");
  await expect(phone.alert).toContainText("not on this device");
  await page.goto("#/rules");
  await phone.openFile("photo.png", readFileSync(repository("web/public/icon-192.png")));
  await expect(phone.alert).toContainText("photo.png could not be opened");
  await expect(page.locator(".in-use h2")).toHaveText("Classic Farkle");
  await page.goto("#/games");
  await expect(page.getByText("No games yet")).toBeVisible();
  await phone.openFile("huge.game", Buffer.alloc(6 << 20, "x"));
  await expect(phone.alert).toContainText("the limit is 4 MiB");
  await phone.openFile("notes.txt", Buffer.from("milk\neggs\n"));
  await expect(phone.alert).toContainText("not a game record");
});

test("a crashed engine is started again, and loses nothing", async ({ phone, page }) => {
  await phone.useRules(SHORT);
  await phone.startGame("Ann", "Bob");
  await phone.enterTotals(600);
  await expect(phone.scores).toHaveText(["600", "0"]);
  await page.workers()[0]?.evaluate(() => void setTimeout(close));
  await phone.enterTotals(700);
  await expect(phone.scores).toHaveText(["600", "700"]);
  await expect(phone.notices).toContainText("has been started again");
});

test("a crashed solve leaves provisional advice, and can be tried again", async ({
  phone,
  page,
}) => {
  await page.goto("#/rules");
  const mend = await page.evaluateHandle(() => {
    const Sound = Worker;
    window.Worker = class extends Sound {
      constructor() {
        super(URL.createObjectURL(new Blob(["("])));
      }
    };
    return () => Object.assign(window, { Worker: Sound });
  });
  await phone.useRules(SHORT);
  await phone.tellScores("500", "900");
  await expect(phone.notices).toContainText("Solving these rules stopped");
  await phone.tap("123446");
  await phone.expectAnswer("provisional");
  await mend.evaluate((act) => void act());
  await phone.press("Try again");
  await phone.expectAnswer("exact");
});

test("a browser without SIMD is told so", async ({ phone, page }) => {
  await page.addInitScript(() => Object.assign(WebAssembly, { validate: () => false }));
  await page.goto("");
  await expect(phone.alert).toContainText("lacks WebAssembly SIMD");
});
