// Drills: answers that count once, mistakes from stored games, and stored progress.

import { readFileSync } from "node:fs";
import { expect, type Phone, repository, SHORT, test } from "./phone";

const SAMPLE = readFileSync(repository("cli/tests/fixtures/version-1.drill"), "utf8");

const GAME = `setaside game 1\nrule extends = "boxed"\nrule target = 2000\nside <b>Ann\nside Bob
roll 555523\nkeep 5\nroll 23346\nroll 152336\nkeep 15\n`;

async function restore(phone: Phone, parts: object, outcome: string): Promise<void> {
  const empty = { format: "setaside backup", version: 1, games: [], houseRules: [], settings: {} };
  await phone.page.goto("#/games/backup");
  await phone.openFile("backup.json", Buffer.from(JSON.stringify({ ...empty, ...parts })));
  await expect(phone.page.locator("#app")).toContainText(outcome);
}

async function storedDrills(phone: Phone): Promise<{ progress: string }[]> {
  await phone.page.goto("#/games/backup");
  return Object.values(JSON.parse(await phone.download("Save a backup")).settings.drills);
}

test("a game's mistake comes first, and its answer counts once", async ({ phone, page }) => {
  const [tally, details] = [page.locator(".tally"), page.locator(".details")];
  await phone.useRules(SHORT);
  const games = [{ id: "1", rulesName: "Friday", played: 1790000000000, record: GAME }];
  await restore(phone, { games }, "added 1 game");
  await phone.follow("Practice");
  await page.getByRole("link", { name: /^Drill/ }).tap();
  await expect(details).toContainText("<b>Ann got this one wrong in a game.");
  await expect(tally).toHaveText("0 of 0 right, 2 to redo");
  await phone.button("Keep 5").first().tap();
  await phone.doubleTap(phone.button("Roll five dice"), page.locator(".verdict"));
  await page.reload();
  await expect(page.locator(".verdict")).toContainText("Wrong: to keep one 5 and roll five dice");
  await expect(details).toContainText("Best: Keep four 5s");
  await expect(tally).toHaveText("0 of 1 right, 2 to redo");

  await phone.press("Next position");
  await expect(details).toContainText("Bob got this one wrong");
  await page.getByRole("combobox").selectOption("<b>Ann");
  await expect(tally).toHaveText("0 of 1 right, 1 to redo");
  const dice = () => page.locator(".tray").innerHTML();
  const drawn = await dice();
  await page.reload();
  expect(await dice()).toBe(drawn);

  await page.goto("#/practice/drill?habit=takes-offers");
  await expect(phone.line).toContainText("No position was found");
  await page.goBack();
  await expect(phone.line).toContainText("Your roll");
});

test("a second tab cannot answer the same position again", async ({ phone, page, context }) => {
  await phone.useRules(SHORT);
  const drills = { any: { rules: SHORT, progress: SAMPLE } };
  await restore(phone, { settings: { drills } }, "is restored");
  await page.goto("#/practice/drill");
  await expect(phone.line).toContainText("Your roll");
  await expect(page.locator(".certainty")).toBeHidden();
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.locator(".line")).toContainText("Your roll");
  for (const tab of [other, page]) {
    for (const key of "15r") await tab.keyboard.press(key);
    await expect(tab.locator(".tally")).toHaveText("0 of 2 right, 3 to redo");
  }
  await expect(phone.alert).toContainText("another tab");
});

test("progress is backed up whole, and is never written over unread", async ({ phone, page }) => {
  await phone.useRules(SHORT);
  const newer = SAMPLE.replace("drill 1", "drill 2");
  const drills = { a: { rules: SHORT, progress: SAMPLE }, b: { rules: SHORT, progress: newer } };
  await restore(phone, { settings: { drills } }, "left out 1 damaged item");
  expect(await storedDrills(phone)).toEqual([drills.a]);

  await page.evaluate(
    (drills) =>
      new Promise((done) => {
        const opening = indexedDB.open("setaside");
        opening.onsuccess = () => {
          const writing = opening.result.transaction("settings", "readwrite");
          writing.objectStore("settings").put(drills, "drills");
          writing.oncomplete = done;
        };
      }),
    { [SAMPLE.match(/^rules (\S+)/m)?.[1] ?? ""]: drills.b },
  );
  await page.goto("#/practice/drill");
  await expect(phone.alert).toContainText("from a newer version");
  await phone.press("Put it aside, and start afresh");
  await expect(page.locator(".tally")).toHaveText("0 of 0 right, 0 to redo");
  expect(await storedDrills(phone)).toContainEqual(drills.b);
});
