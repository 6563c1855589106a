// The page's figures, in a browser with nothing cached.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { type Phone, repository, setaside, test } from "./phone";

const RUNS = 5;

const ADDING_ON = 'extends="boxed"\nadd_on=true';

const report = (figure: string, amount: number, unit: string) =>
  console.log(`${figure}: ${amount.toFixed(0)} ${unit}`);

/** Taps the keys at once, and gives the page's clock before that and once an answer is drawn. */
function timeAnswer(page: Page, keys: string): Promise<[number, number]> {
  return page.evaluate(async (keys) => {
    const start = performance.now();
    for (const key of keys)
      document.querySelector<HTMLElement>(`.keypad [aria-label="${key}"]`)?.click();
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(".line[data-answer]"));
    return [start, performance.now()] as [number, number];
  }, keys);
}

async function timeLastTaps(phone: Phone, figure: string, reset: string): Promise<void> {
  const times: number[] = [];
  for (const roll of [
    "115234",
    "666152",
    "222335",
    "155346",
    "444412",
    "112233",
    "523466",
    "135551",
  ]) {
    await phone.tap(roll.slice(0, -1));
    const [start, end] = await timeAnswer(phone.page, roll.slice(-1));
    times.push(end - start);
    await phone.press(reset);
  }
  report(`${figure}, the slowest of ${times.length}`, Math.max(...times), "ms");
}

test("download", () => {
  const entries = readdirSync(repository("web/dist"), { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  const sizes = files.map(
    (file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length,
  );
  report("all files, gzipped", sizes.reduce((sum, size) => sum + size) / 1000, "KB");
});

for (let run = 1; run <= RUNS; run++) {
  test(`first visit ${run}`, async ({ page }) => {
    await page.goto("", { waitUntil: "commit" });
    // Entered as soon as each control is there, so that no time goes to the test's own waiting.
    await page.evaluate(async () => {
      const find = async (selector: string) => {
        for (;;) {
          const found = document.querySelector<HTMLInputElement>(selector);
          if (found) return found;
          await new Promise(requestAnimationFrame);
        }
      };
      (await find(".chip.scores")).click();
      (await find("[name=score-0]")).value = "4200";
      (await find("[name=score-1]")).value = "6100";
      (await find("[type=submit]")).click();
    });
    report("first advice for the win", (await timeAnswer(page, "123446"))[1], "ms");
    await page.waitForFunction(() =>
      document.querySelector(".line[data-answer]")?.textContent?.includes("to win"),
    );
    report("first chance of winning", await page.evaluate(() => performance.now()), "ms");
  });
}

test("an evening under the default rules", async ({ phone, page }) => {
  await page.addInitScript(() => {
    const tasks: number[] = [];
    Object.assign(globalThis, { tasks });
    new PerformanceObserver((list) =>
      tasks.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: "longtask" });
  });
  await page.goto("");
  await phone.tellScores("4200", "6100");
  await timeLastTaps(phone, "last tap to answer while solving", "New turn");
  await phone.tap("123446");
  await page.waitForFunction(() => document.querySelector(".line[data-answer=exact]"), null, {
    timeout: 100_000,
  });
  report("exact advice", await page.evaluate(() => performance.now()), "ms");
  await phone.press("New turn");
  await timeLastTaps(phone, "last tap to answer", "New turn");
  await phone.startGame("Ann", "Bob");
  await timeLastTaps(phone, "last tap to answer in a game", "Undo");
  const tasks = await page.evaluate(() => Reflect.get(globalThis, "tasks") as number[]);
  report("the longest task on the main thread, if over 50 ms", Math.max(0, ...tasks), "ms");
});

test("a house rule that needs the general solver", async ({ phone, page }) => {
  await page.goto(`#/rules/shared?${new URLSearchParams({ rules: ADDING_ON, name: "Adding on" })}`);
  await phone.button("Save and use these rules").waitFor();
  const start = await page.evaluate(() => performance.now());
  await phone.press("Save and use these rules");
  await phone.tellScores("4200", "6100");
  await phone.tap("444236");
  await page.waitForFunction(() =>
    document.querySelector(".line[data-answer]")?.textContent?.includes("to win"),
  );
  const first = await page.evaluate(() => performance.now());
  report("first chance under boxed with add_on, from taking the rules", first - start, "ms");
  await page.waitForFunction(() => document.querySelector(".line[data-answer=exact]"), null, {
    timeout: 100_000,
  });
  const end = await page.evaluate(() => performance.now());
  report("exact advice under boxed with add_on, from taking the rules", end - start, "ms");
});

test("progress over 200 games", async ({ phone, page }) => {
  const records = Array.from({ length: 200 }, (_, seed) => {
    const file = test.info().outputPath(`${seed}.game`);
    setaside(["play", "--practice", "--seed", `${seed}`, "--game", file], "\n".repeat(1000));
    return readFileSync(file, "utf8");
  });
  await phone.startGame("Ann", "Bob");
  await phone.addGames(records);
  await page.goto("#/review/progress");
  await page.locator(".chart").waitFor({ timeout: 100_000 });
  await page.reload();
  await page.waitForFunction(() => document.querySelector(".chart"));
  const time = await page.evaluate(() => performance.now());
  report("progress over 200 games, from a reload", time, "ms");
  await timeDrill(phone, "a drill with those games");
});

test("a drill", ({ phone }) => timeDrill(phone, "a drill"));

async function timeDrill(phone: Phone, figure: string): Promise<void> {
  const [page, opened] = [phone.page, Date.now()];
  await page.goto("#/practice/drill");
  await page.locator(".tray").waitFor();
  report(`${figure}, to open`, Date.now() - opened, "ms");
  const times: number[] = [];
  while (times.length < 20) {
    const dice = await page.locator(".tray button").all();
    // Every way to pick dice, until one can be kept.
    for (let way = 1; !(await page.locator(".actions button:enabled").count()); way++)
      await dice[Math.log2(way & -way)]?.tap();
    await page.locator(".actions button:enabled").first().tap();
    await phone.button("Next position").waitFor();
    const time = page.evaluate(async () => {
      const start = performance.now();
      document.querySelector<HTMLElement>(".actions button")?.click();
      do await new Promise(requestAnimationFrame);
      while (document.querySelector(".verdict"));
      return performance.now() - start;
    });
    times.push(await time);
  }
  report(`${figure}, the slowest next position of ${times.length}`, Math.max(...times), "ms");
}
