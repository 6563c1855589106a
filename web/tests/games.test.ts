import { readFileSync, writeFileSync } from "node:fs";
import { expect, Phone, SHORT, setaside, test } from "./phone";

test("a whole game of Farkle, with a reload in the middle of a turn", async ({ phone, page }) => {
  await phone.useRules(SHORT);
  await phone.startGame("Ann", "Bob");
  await phone.tap("555123");
  await phone.expectAnswer("exact", /% to win/);
  await page.reload();
  await phone.press("Bank 600");
  await expect(phone.scores).toHaveText(["600", "0"]);

  await phone.tap("115234");
  await expect(page.locator(".tray .kept")).toHaveCount(1);
  await phone.press("Keep 5", "Roll four dice");
  await expect(phone.line).toContainText("Bob to roll four dice, with 150 at stake");
  await phone.tap("2346");
  await expect(page.getByRole("log")).toContainText("Bob farkles and loses 150");

  await phone.enterTotals(1000, 900, 500);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("The last turn.");
  await expect(phone.line).toContainText("needs 1,250 to lead");
  await phone.press("Undo");
  await expect(phone.scores).toHaveText(["1,600", "900"]);
  await phone.enterTotals(450, 0);
  await expect(phone.line).toHaveText("Game over: Ann wins.");

  await phone.follow("Review");
  await expect(page.getByRole("img", { name: /Ann went from .* to 100%/ })).toBeVisible();
  await expect(page.locator(".mistakes li")).toContainText(["Played: keep 15 and roll four dice"]);
  await phone.follow("History");
  await expect(page.locator("li.card")).toContainText(["Ann 2,050Bob 900"]);
});

test("a whole game of Par, with a reload before the roll for the hit number", async ({
  phone,
  page,
}) => {
  await phone.useRules('extends="par"\nrounds=2');
  await phone.startGame("Ann", "Bob");
  await phone.tap("66666");
  await phone.press("Finish on 30");
  await expect(phone.line).toContainText("hit number");
  await page.reload();
  await phone.tap("66123");
  await expect(phone.scores).toHaveText(["12", "0"]);
  await phone.press("By its total");
  await phone.tap("3");
  await phone.press("Change the sign", "Score");
  for (const total of "04") {
    await phone.tap(total);
    await phone.press("Score");
  }
  await expect(phone.scores).toHaveText(["12", "1"]);
  await expect(phone.line).toHaveText("Game over: Ann wins.");
});

test("chips change hands", async ({ phone }) => {
  await phone.useRules('extends="par-chips"\nchips=5');
  await phone.startGame("Ann", "Bob", "Cy");
  await phone.press("By its total");
  await phone.tap("2");
  await phone.press("Score");
  await expect(phone.scores).toHaveText(["9", "3", "3"]);
});

test("offers, gifts, corrections and late arrivals", async ({ phone, page }) => {
  await phone.useRules(`${SHORT}\nhigh_stakes="bonus"\nwelfare="excess"`);
  await phone.startGame("Ann", "Bob");
  await phone.enterTotals(600);
  await phone.press("2 left", "Start fresh", /^Ann 600/);
  await phone.fill({ Score: "650" });
  await phone.submit("Correct the score");
  await phone.press("Game menu", "Add a late arrival");
  await phone.fill({ Name: "Cy", "Starting score": "500" });
  await phone.submit("Join");
  await phone.enterTotals(2300);
  await phone.press("Hot dice");
  await expect(page.getByRole("log")).toContainText("Welfare: 300 to Cy");
  await expect(phone.scores).toHaveText(["650", "2,000", "800"]);
});

test("advice can be hidden until it is asked for", async ({ phone, page }) => {
  await phone.useRules(SHORT);
  await phone.startGame("Ann", "Bob");
  await phone.press("Game menu");
  await page.getByLabel("Hide advice until asked").check();
  await phone.press("Close");
  await phone.tap("555123");
  await expect(phone.line).toContainText("Ann to choose");
  await expect(page.locator(".tray .kept")).toHaveCount(0);
  await phone.press("Show the advice");
  await phone.expectAnswer("exact");
});

test("practice prices each choice, to the end of a game", async ({ phone, page }) => {
  await phone.useRules('extends="core"\ntarget=600');
  await page.addInitScript(() => Object.assign(Math, { random: () => 0.25 }));
  await page.goto("#/practice/new");
  await page.reload();
  await phone.press("Start practice");
  const [hint, rematch] = [phone.button("Show the advice"), phone.button("Rematch")];
  await expect(page.locator(".chance").first()).toHaveText(/^\d/);
  let verdicts = 0;
  while (await rematch.isHidden()) {
    await hint.tap();
    await page.locator(".actions .primary").tap();
    await expect(hint.or(rematch)).toBeVisible();
    verdicts += await page.getByText("Best play.").count();
  }
  expect(verdicts).toBeGreaterThan(0);
  await phone.follow("Review");
  await expect(page.getByText(/^No mistakes/).first()).toBeVisible();
});

test("fast taps through several turns all count, and none twice", async ({ phone }) => {
  await phone.useRules(SHORT);
  await phone.startGame("Ann", "Bob");
  await phone.tap("666234");
  await phone.expectAnswer("exact");
  await phone.button("Bank 600").evaluate((bank: HTMLElement) => {
    const keys = [..."223346223346555234"].map((face) =>
      document.querySelector<HTMLElement>(`.keypad [aria-label="${face}"]`),
    );
    for (const button of [bank, bank, ...keys]) button?.click();
  });
  await phone.press("Bank 500");
  await expect(phone.scores).toHaveText(["600", "500"]);
});

test("a second tab follows the first, and neither loses a move", async ({
  phone,
  page,
  context,
}) => {
  await phone.useRules(SHORT);
  await phone.startGame("Ann", "Bob");
  const other = new Phone(await context.newPage());
  await other.page.goto(page.url());
  await other.enterTotals(600);
  await expect(phone.scores).toHaveText(["600", "0"]);
  await phone.enterTotals(700);
  await expect(other.scores).toHaveText(["600", "700"]);
});

test("a tab that missed a move does not write over it", async ({ phone, page, context }) => {
  await phone.useRules(SHORT);
  await phone.startGame("Ann", "Bob");
  const deaf = new Phone(await context.newPage());
  await deaf.page.addInitScript(() =>
    Object.assign(BroadcastChannel.prototype, { addEventListener() {} }),
  );
  await deaf.page.goto(page.url());
  await expect(deaf.scores).toHaveText(["0", "0"]);
  await phone.enterTotals(600);
  await expect(phone.scores).toHaveText(["600", "0"]);
  await deaf.enterTotals(900);
  await expect(deaf.alert).toContainText("moved on in another tab");
  await expect(deaf.scores).toHaveText(["600", "0"]);
});

test("a record goes to the command line and back", async ({ phone }) => {
  await phone.useRules(SHORT);
  await phone.startGame("Zoë", "<b>Bob</b>");
  await phone.tap("555123");
  await phone.press("Bank 600", "Game menu");
  const file = test.info().outputPath("friday.game");
  writeFileSync(file, await phone.download("Save as a file"));

  setaside(["play", "--game", file], "+750\n");
  const { players } = JSON.parse(setaside(["review", file, "--json"]));
  expect(players).toMatchObject([
    { name: "Zoë", score: 600 },
    { name: "<b>Bob</b>", score: 750 },
  ]);

  await phone.press("Close");
  await phone.follow("History");
  await phone.openFile("friday.game", readFileSync(file));
  await expect(phone.scores).toHaveText(["600", "750"]);
  await expect(phone.page.locator(".scoreboard .name")).toHaveText(["Zoë", "<b>Bob</b>"]);
});

test("the erase key takes back only a die, of a farkle too", async ({ phone }) => {
  await phone.useRules(SHORT);
  await phone.startGame("Ann", "Bob");
  await phone.tap("223346");
  await expect(phone.line).toContainText("Bob");
  await phone.press("Take back a die");
  await phone.tap("1");
  await expect(phone.line).toContainText("Keep the 1");

  await phone.scores.last().tap();
  await phone.fill({ Score: "700" });
  await phone.submit("Correct the score");
  await phone.press("Take back a die", "Game menu");
  await expect(phone.scores).toHaveText(["0", "700"]);
});

test("a score keeper's evening: names, seats, past turns, and the saved file", async ({
  phone,
  page,
}) => {
  await phone.useRules(SHORT, "Friday");
  await page.goto("#/game/new");
  await phone.fill({ "Player 1": "Ann", "Player 2": "Bob" });
  await page.getByRole("link", { name: /Change$/ }).tap();
  await page.goBack();
  await phone.press("Start the game");
  await phone.enterTotals(600, 700);
  await phone.press("Undo", "Game menu", "Add a late arrival");
  await phone.fill({ Name: "Cy" });
  await phone.submit("Join");
  await phone.press(/^Bob 0/, "Rename Bob");
  await phone.fill({ Name: "Rob" });
  await phone.submit("Rename");
  await phone.press(/^Rob 0/, "Change seats with Cy");
  await expect(page.locator(".scoreboard .name")).toHaveText(["Ann", "Cy", "Rob"]);
  await phone.press("Game menu", "Past turns");
  await expect(page.getByRole("row").last()).toHaveText(/^1Ann banks 600.*600$/);
  await phone.press("Close", "Game menu", "This game's rules");
  await expect(page.getByRole("dialog")).toContainText("2,000");
  await phone.press("Close", "Game menu", "Start a new game");
  await expect(page.getByLabel("Player 3", { exact: true })).toHaveValue("Rob");

  await phone.follow("History");
  const card = page.locator("li.card small");
  const [label, file] = [await card.innerText(), await phone.download("Save file")];
  const reopen = async (text: string, scores: string[]) => {
    await phone.openFile("friday.game", Buffer.from(text));
    await expect(phone.scores).toHaveText(scores);
    await phone.follow("History");
    await expect(card).toHaveCount(1);
  };
  await reopen(`${file}+800\n`, ["600", "800", "0"]);
  await reopen(file, ["600", "800", "0"]);
  await phone.press("Delete");
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).tap();
  await expect(card).toHaveCount(0);
  await reopen(file, ["600", "0", "0"]);
  await expect(card).toHaveText([label]);
});
