// Whole games of Thirty, Midnight and Threes, and their practice, reviews and drills.

import { expect, type Phone, test } from "./phone";

async function choose(phone: Phone, game: string): Promise<void> {
  await phone.page.goto("#/rules");
  const games = phone.page.locator("section", { hasText: "The games" });
  await games.getByRole("button", { name: new RegExp(`^${game}`) }).tap();
  await expect(phone.page.locator(".in-use h2")).toHaveText(game);
}

async function enterResults(phone: Phone, ...results: number[]): Promise<void> {
  await phone.press("By its total");
  for (const result of results) {
    await phone.tap(`${Math.abs(result)}`);
    if (result < 0) await phone.press("Change the sign");
    await phone.page.locator(".keypad .primary").tap();
  }
}

test("Thirty for two, with a run of hits, an undo and a reload", async ({ phone, page }) => {
  await choose(phone, "Thirty");
  await phone.startGame("Ann", "Bob");
  await expect(page.getByRole("list", { name: "Lives" })).toBeVisible();
  await phone.tap("666666");
  await phone.press("Finish on 36");
  await phone.tap("661234");
  await expect(page.locator(".tray li")).toHaveCount(4);
  await page.reload();
  await phone.tap("6666");
  await expect(page.locator(".tray li")).toHaveCount(6);
  await phone.press("Undo");
  await expect(page.locator(".tray li")).toHaveCount(4);
  await phone.tap("6123123");
  await expect(phone.scores).toHaveText(["30", "12"]);
  await enterResults(phone, -4, 0, 5, 8);
  await expect(phone.scores).toHaveText(["25", "0"]);
  await expect(phone.line).toContainText("Ann wins");
  await phone.follow("Review");
  await expect(page.locator(".chart")).toBeVisible();
});

test("at Thirty for three, a player who is out is passed over", async ({ phone, page }) => {
  await phone.useRules('extends="thirty"\nlives=6');
  await phone.startGame("Ann", "Bob", "Cy");
  await enterResults(phone, 6);
  await expect(page.locator(".scoreboard .gone")).toContainText("Bob");
  await expect(page.locator(".scoreboard [aria-current=true]")).toContainText("Cy");
  await enterResults(phone, -2, 3);
  await expect(phone.scores).toHaveText(["6", "0", "1"]);
  await phone.press("By its dice");
  await phone.tap("666421");
  await phone.expectAnswer("exact");
  for (let turn = 0; turn < 4; turn++) await phone.press("Undo");
  await expect(phone.scores).toHaveText(["6", "6", "6"]);
  await phone.press(/^Bob 6 lives/);
  await phone.fill({ Lives: "2" });
  await phone.submit("Correct the lives");
  await expect(phone.scores).toHaveText(["6", "2", "6"]);
});

test("a sum that is typed in place of Thirty's result is queried", async ({ phone, page }) => {
  await choose(phone, "Thirty");
  await phone.startGame("Ann", "Bob");
  await enterResults(phone, 28);
  await expect(page.getByRole("dialog")).toContainText("not a sum of 28");
  await expect(phone.scores).toHaveText(["30", "30"]);
  await phone.press("Yes, score it");
  await expect(phone.scores).toHaveText(["30", "2"]);
});

test("Advice at Threes takes a score to beat, and skips no turn", async ({ phone, page }) => {
  await choose(phone, "Threes");
  await phone.follow("Advice");
  await phone.press("Add scores");
  await phone.fill({ You: "0", "Player 2": "7" });
  await phone.submit("Done");
  await expect(phone.button("You – v 7")).toBeVisible();
  await expect(phone.button("Turns left: 1")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Skip/ })).toHaveCount(0);
  await phone.tap("33312");
  await phone.expectAnswer("exact", "100%");
});

test("Midnight for eight", async ({ phone, page }) => {
  await choose(phone, "Midnight");
  await phone.startGame("Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal");
  await enterResults(phone, 20, 0, 22, 18, 0, 22, 7);
  await phone.press("By its dice");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("22 to beat");
  await expect(page.locator(".needed .dice")).toHaveAccessibleName("1 4");
  await phone.tap("166623");
  await phone.expectAnswer("exact");
  await page.getByRole("button", { name: /^Keep the 1 and three 6s/ }).tap();
  await phone.tap("46");
  await expect(page.locator(".needed .dice")).toHaveAccessibleName("4");
  await phone.press("Finish on 24");
  await expect(phone.line).toContainText("Hal wins");
  await phone.follow("Review");
  await expect(page.locator(".chart")).toBeVisible();
});

test("the lowest sum wins at Threes", async ({ phone }) => {
  await choose(phone, "Threes");
  await phone.startGame("Ann", "Bob");
  await enterResults(phone, 4);
  await expect(phone.scores).toHaveText(["4", "–"]);
  await phone.press("By its dice");
  await phone.tap("33312");
  await phone.expectAnswer("exact", "100%");
  await phone.press("Finish on 3");
  await expect(phone.line).toContainText("Bob wins");
});

test("par follows the dice until it is set", async ({ phone, page }) => {
  const set = async (fields: Record<string, string>) => {
    await phone.fill(fields);
    await page.keyboard.press("Tab");
  };
  const par = page.getByRole("textbox", { name: "Par", exact: true });
  await choose(phone, "Thirty");
  await phone.follow("Change");
  await page.locator("summary", { hasText: "What scores" }).tap();
  await expect(par).toHaveValue("30");
  await set({ Dice: "5" });
  await expect(par).toHaveValue("24");
  await set({ Par: "25" });
  await set({ Dice: "6" });
  await expect(phone.alert).toContainText("from 30 to 36");
  await set({ Par: "24" });
  await set({ Dice: "6" });
  await expect(par).toHaveValue("30");
});

for (const game of ["Thirty", "Midnight", "Threes"]) {
  test(`${game} is practised, explained and drilled`, async ({ phone, page }) => {
    await page.addInitScript(() => {
      let draws = 0;
      Math.random = () => (++draws * 0.618) % 1;
    });
    await choose(phone, game);
    await page.goto("#/practice/new");
    await phone.press("Start practice", "Show the advice");
    await phone.expectAnswer("exact");
    await phone.press("Why?");
    await expect(page.locator(".why")).toContainText("%");
    await page.locator(".actions .primary").tap();
    await expect(page.locator(".said").first()).toBeVisible();
    await page.goto("#/practice/drill");
    await page.locator(".tray button").first().tap();
    await page.locator(".actions button:enabled").first().tap();
    await expect(page.locator(".verdict")).toBeVisible();
    await expect(phone.alert).toBeHidden();
  });
}
