import { expect, SHORT, test } from "./phone";

test("a double tap counts once, and fast taps on dice and digits all count", async ({
  phone,
  page,
}) => {
  await phone.useRules('extends="core"\ntarget=1500');
  await phone.startGame("Ann", "Bob");
  await phone.doubleTap(phone.button("Farkle"), page.getByText("Ann farkles"));
  await phone.doubleTap(phone.button("Game menu"), page.getByRole("dialog"));
  await phone.press("Close");
  await phone.hastily(() => phone.tap("6662344"));
  await phone.press("Bank 600", "By its total");
  await expect(phone.scores).toHaveText(["0", "600"]);
  await phone.hastily(() => phone.tap("1550"));
  await phone.doubleTap(phone.button("Bank"), phone.button("Rematch"));
  await phone.press("Game menu", "Close");
  await expect(phone.line).toHaveText("Game over: Ann wins.");
});

test("on Advice, a double tap on the last die or on Bank plays nothing unseen", async ({
  phone,
  page,
}) => {
  await phone.useRules(SHORT);
  await phone.tellScores("600", "700");
  await phone.tap("11123");
  await phone.doubleTap(phone.button("4"), page.locator(".line[data-answer]"));
  await phone.expectAnswer("exact");
  await expect(page.locator(".tray .gap")).toHaveCount(0);
  await phone.press(/^Keep .* bank 300/);
  await phone.doubleTap(phone.button("Bank 300"), phone.button("New game"));
  await phone.tap("2");
  await expect(page.locator(".tray .gap")).toHaveCount(5);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Player 2's turn");
  await expect(page.locator(".chip.scores")).toHaveText("You 900 v 700");
});

test("no slip at the number pad or at an offer is recorded", async ({ phone, page }) => {
  await phone.useRules(`${SHORT}\nhigh_stakes="bonus"`);
  await phone.startGame("Ann", "Bob");
  await phone.enterTotals(450);
  await expect(phone.alert).toContainText("the opening takes 500");
  await phone.enterTotals(55000);
  await phone.press("No, type it again");
  await phone.tap("9");
  await phone.press("Clear");
  await phone.enterTotals(550);
  await expect(phone.button("2 left")).toBeVisible();
  await page.reload();
  await phone.press("2 left");
  await expect(phone.button("Start fresh")).toBeVisible();
  await page.keyboard.type("t123456");
  await expect(phone.alert).toContainText("First take the offer");
  await phone.press(/^Ann 550/, "Add points");
  await page.keyboard.type("100");
  await phone.submit("Correct the score");
  await expect(phone.scores).toHaveText(["650", "0"]);
  await phone.press("Game menu", "Close");
  await page.keyboard.type("t900");
  await phone.press("Start fresh", "Bank", "3 left");
  await expect(phone.scores).toHaveText(["650", "900"]);
});

test("practice under rules that are too large is refused at the start", async ({ phone, page }) => {
  await phone.useRules('extends="standard"\ntarget=500000');
  await page.goto("#/practice/new");
  await phone.press("Start practice");
  await expect(phone.alert).toContainText("cannot play under these rules");
});

test("a double tap in the bag takes out one die", async ({ phone, page }) => {
  await page.goto("#/rules/tavern");
  await phone.press(/^My bag/);
  for (const die of ["weighted", "pie", "unlucky"])
    await page.getByLabel("Add a die").selectOption(die);
  const dice = page.locator(".bag li");
  await expect(dice).toHaveCount(3);
  const fewer = dice.first().getByRole("button", { name: /fewer/ });
  await phone.doubleTap(fewer, page.locator(".bag li:nth-child(2):last-child"));
  await dice.last().getByRole("button", { name: /more/ }).tap();
  await expect(dice.locator("b")).toHaveText(["1", "2"]);
});

test("the headline and the keypad follow the lit button", async ({ phone, page }) => {
  await page.goto("#/rules/tavern");
  await page.getByLabel("The table").selectOption("Farmers");
  await page.getByLabel("My die 2").selectOption("pie");
  await page.getByLabel("My badge").selectOption("tin-fortune");
  await phone.press("Play this table");
  for (const screen of ["game", "advice"]) {
    if (screen === "advice") await phone.follow("Advice");
    await expect(page.locator(".tray .gap")).toHaveCount(6);
    await phone.tap("123346");
    await phone.expectAnswer("exact");
    await phone.press(/^Keep the 1.* roll five/);
    await expect(phone.line).toContainText(/^Keep the 1.* roll five/);
    await expect(phone.button("6")).toBeDisabled();
  }
});

test("a doubted total is banked once, whatever the history does", async ({ phone, page }) => {
  await phone.useRules(SHORT);
  await phone.startGame("Ann", "Bob", "Cy");
  await phone.enterTotals(60000);
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.reload();
  await expect(phone.button("Clear")).toBeVisible();
  await expect(async () => {
    await page.keyboard.type("c70000");
    await expect(page.locator(".typed")).toHaveText("70000", { timeout: 1000 });
  }).toPass();
  await phone.press("Bank", "Yes, bank it");
  await expect(phone.scores).toHaveText(["70,000", "0", "0"]);
  await page.goForward();
  await phone.tap("5");
  await expect(page.locator(".typed")).toHaveText("5");
});

test("a correction in mid-turn keeps the dice that were tapped or picked", async ({ phone }) => {
  const correct = async (from: number, to: number) => {
    await phone.press(new RegExp(`^Bob ${from}`));
    await phone.fill({ Score: `${to}` });
    await phone.submit("Correct the score");
  };
  await phone.useRules(SHORT);
  await phone.startGame("Ann", "Bob");
  await phone.tap("152");
  await correct(0, 600);
  await phone.tap("334");
  await phone.expectAnswer("exact", /^Keep the 1.* roll five/);
  await phone.press("Keep 5");
  await correct(600, 700);
  await expect(phone.button("Roll four dice")).toBeVisible();
});

test("a long form shows its refusal whole", async ({ phone, page }) => {
  await phone.useRules('extends="high-stakes"\ntarget=1000');
  await page.locator(".chip.scores").tap();
  await phone.fill({ You: "525" });
  await phone.press("Done");
  await expect(phone.alert).toBeInViewport({ ratio: 1 });
  await expect(phone.button("Done")).toBeInViewport({ ratio: 0.9 });
});
