// The page as a player uses it. A test fails on any uncaught error, and on any outside request.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

/** Rules that are solved in a moment. */
export const SHORT = 'extends="boxed"\ntarget=2000';

export const repository = (path: string) =>
  fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Taps come a second apart by the page's clock, however fast a test makes them. */
function paceTaps(): void {
  let now = 0;
  const land = () => {
    now += document.documentElement.dataset.hasty ? 100 : 1000;
  };
  addEventListener("pointerdown", land, true);
  Object.defineProperty(PointerEvent.prototype, "timeStamp", {
    get: () => now,
    configurable: true,
  });
}

export class Phone {
  readonly line: Locator;
  readonly scores: Locator;
  readonly notices: Locator;
  readonly alert: Locator;

  constructor(readonly page: Page) {
    page.addInitScript(paceTaps).catch(() => {});
    this.line = page.locator(".line");
    this.scores = page.locator(".scoreboard .score");
    this.notices = page.getByRole("complementary", { name: "Messages" });
    this.alert = page.getByRole("alert");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) await this.button(name).tap();
  }

  /** The `taps` come a tenth of a second after the one before. */
  async hastily(taps: () => Promise<void>): Promise<void> {
    const root = this.page.locator("html");
    await root.evaluate((it) => it.setAttribute("data-hasty", "yes"));
    await taps();
    await root.evaluate((it) => it.removeAttribute("data-hasty"));
  }

  /** Taps twice on one spot, the second time once `sign` has appeared. */
  async doubleTap(target: Locator, sign: Locator): Promise<void> {
    await target.tap({ trial: true });
    const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
    const tap = () => this.page.touchscreen.tap(x + width / 2, y + height / 2);
    await tap();
    await expect(sign).toBeVisible();
    await this.hastily(tap);
  }

  /** Taps faces on the keypad, or digits on the number pad. */
  async tap(keys: string): Promise<void> {
    for (const name of keys)
      await this.page.locator(".keypad").getByRole("button", { name, exact: true }).tap();
  }

  async follow(name: string): Promise<void> {
    await this.page.getByRole("link", { name, exact: true }).tap();
  }

  async fill(fields: Record<string, string>): Promise<void> {
    for (const [name, text] of Object.entries(fields))
      await this.page.getByRole("textbox", { name, exact: true }).fill(text);
  }

  /** Takes rules from a link, and ends on the advice screen. */
  async useRules(rules: string, name = "Test rules"): Promise<void> {
    await this.page.goto(`#/rules/shared?${new URLSearchParams({ rules, name })}`);
    await this.press("Save and use these rules");
    await expect(this.line).toContainText("Tap the");
  }

  async tellScores(own: string, next: string): Promise<void> {
    await this.page.locator(".chip.scores").tap();
    await this.fill({ You: own, "Player 2": next });
    await this.submit("Done");
  }

  async submit(button: string): Promise<void> {
    await this.press(button);
    await expect(this.page.getByRole("dialog")).toBeHidden();
  }

  async startGame(...names: string[]): Promise<void> {
    await this.page.goto("#/game/new");
    const seats = this.page.locator(".seat");
    await expect(seats.first()).toBeVisible();
    for (let count = await seats.count(); count < names.length; count++)
      await this.press("Add a player");
    for (const [at, name] of names.entries()) await this.fill({ [`Player ${at + 1}`]: name });
    await this.press("Start the game");
    await expect(this.scores).toHaveCount(names.length);
  }

  /** Enters whole turns by their totals, where 0 is a farkle. */
  async enterTotals(...totals: number[]): Promise<void> {
    await this.press("By its total");
    for (const total of totals) {
      await this.tap(`${total}`);
      await this.press("Bank");
    }
  }

  async expectAnswer(
    certainty: "exact" | "estimated" | "provisional",
    text: string | RegExp = /./,
  ): Promise<void> {
    await expect(this.page.locator(`.line[data-answer=${certainty}]`)).toContainText(text, {
      timeout: 100_000,
    });
  }

  async download(button: string): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await file.path(), "utf8");
  }

  /** Puts records in History, the oldest first, as copies of the game that is there. */
  async addGames(records: string[]): Promise<void> {
    await this.page.evaluate(async (records) => {
      const answer = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve) =>
          request.addEventListener("success", () => resolve(request.result)),
        );
      const database = await answer(indexedDB.open("setaside"));
      const store = database.transaction("games", "readwrite").objectStore("games");
      const [game] = await answer(store.getAll());
      const copy = (record: string, at: number) => ({ ...game, record, id: `${at}`, played: at });
      await Promise.all(records.map((record, at) => answer(store.put(copy(record, at)))));
      database.close();
    }, records);
  }

  async openFile(name: string, buffer: Buffer): Promise<void> {
    await this.page
      .locator("input[type=file]")
      .setInputFiles({ name, buffer, mimeType: "text/plain" });
  }
}

export const test = base.extend<{ phone: Phone }>({
  phone: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(`${baseURL}`))
        faults.push(request.url());
    });
    // A browser that will not keep the data gets a notice, which has a test of its own.
    await context.addInitScript(() => {
      if (navigator.storage) navigator.storage.persist = async () => true;
    });
    await use(new Phone(page));
    expect(faults).toEqual([]);
  },
});

/** What the command line prints. */
export function setaside(args: string[], input = ""): string {
  const env = { ...process.env, SETASIDE_CACHE_DIR: test.info().outputPath("cache") };
  return execFileSync(repository("target/debug/setaside"), args, {
    env,
    input,
    encoding: "utf8",
    stdio: "pipe",
  });
}
