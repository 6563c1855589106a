// Each further house rule, from the editor to advice, a game, its review and practice.

import { expect, type Phone, test } from "./phone";

/** Changes a short game in the editor, and ends on the advice screen. */
async function change(phone: Phone, group: string, edit: () => Promise<unknown>): Promise<void> {
  const { page } = phone;
  await phone.useRules('extends="kcd"\ntarget=1000');
  await page.goto("#/rules/edit");
  const card = page.locator("details", { has: page.locator("summary", { hasText: group }) });
  if ((await card.getAttribute("open")) === null) await card.locator("summary").tap();
  await edit();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("changed");
  await phone.follow("Advice");
}

/** Reviews the game that has just ended, and then practises a move under its rules. */
async function reviewAndPractise(phone: Phone): Promise<void> {
  const { page } = phone;
  await phone.follow("Review");
  await expect(page.locator(".chart")).toBeVisible();
  await page.goto("#/practice/new");
  await phone.press("Start practice");
  // Bad dice can end a game of few rounds with no choice made.
  await expect(page.locator(".hint-button").or(phone.button("Rematch"))).toBeVisible();
  if (await phone.button("Rematch").isVisible()) return;
  await phone.press("Show the advice");
  await phone.expectAnswer("exact");
  await page.locator(".actions .primary").tap();
  // A forced keep gets no verdict, and leads straight to the next choice.
  await expect(page.locator(".said").or(phone.button("Show the advice")).first()).toBeVisible();
  await expect(phone.alert).toBeHidden();
}

async function addDice(phone: Phone, label: string, dice: string, points?: string): Promise<void> {
  await phone.press(new RegExp(`^${label}: (add|set)$`));
  await phone.tap(dice);
  if (points) await phone.fill({ Points: points });
  await phone.submit("Done");
}

async function addRange(phone: Phone, label: string, from: string, to: string): Promise<void> {
  await phone.press(`${label}: add`);
  await phone.fill({ From: from, "Up to, but not": to });
  await phone.submit("Done");
}

const choice = (phone: Phone, name: RegExp) =>
  phone.page.getByRole("list", { name: "The choices" }).getByRole("button", { name });

test("later dice add to an open set", async ({ phone, page }) => {
  await change(phone, "What scores", () => page.getByLabel("Adding on", { exact: true }).check());
  await page.locator(".chip.scores").tap();
  await phone.fill({ "Points in hand": "400", "Open set, as in 444": "444" });
  await phone.submit("Done");
  await phone.tap("423");
  await expect(choice(phone, /^Keep the 4 and bank 800/)).toBeVisible();

  await phone.startGame("Ann", "Bob");
  await phone.tap("444236");
  await choice(phone, /^Keep three 4s and roll/).tap();
  await phone.tap("442");
  await phone.press("Bank 1,600");
  await reviewAndPractise(phone);
});

test("every die that scores must be kept", async ({ phone, page }) => {
  await change(phone, "What scores", () => page.getByLabel("What you keep").selectOption("all"));
  await phone.tap("152346");
  await expect(choice(phone, /^Keep/)).toHaveCount(2);
  await phone.startGame("Ann", "Bob");
  await phone.tap("111523");
  await phone.press("Keep 5");
  await expect(page.locator(".actions")).toContainText("cannot be kept");
  await phone.press("Keep 5", "Bank 1,050");
  await reviewAndPractise(phone);
});

test("a set must be rolled on from", async ({ phone, page }) => {
  await change(phone, "Banking", () => page.getByLabel("Roll on after a set").check());
  await phone.startGame("Ann", "Bob");
  await phone.tap("111236");
  await expect(phone.button("Cannot bank")).toBeDisabled();
  await phone.tap("523");
  await phone.press("Bank 1,050");
  await reviewAndPractise(phone);
});

test("a bank must leave a pit", async ({ phone }) => {
  await change(phone, "Banking", () => addRange(phone, "Pits", "300", "1500"));
  await phone.tellScores("500", "0");
  await phone.tap("666234");
  await phone.expectAnswer("exact", "roll three");
  await phone.startGame("Ann", "Bob");
  await phone.enterTotals(500, 100);
  await phone.press("By its dice");
  await phone.tap("123466");
  await expect(phone.button("Cannot bank")).toBeDisabled();
  await phone.tap("11123");
  await phone.press("Bank 1,100");
  await reviewAndPractise(phone);
});

test("no bank lands on a barred score", async ({ phone }) => {
  await change(phone, "Banking", () => addRange(phone, "Barred scores", "550", "1000"));
  await phone.startGame("Ann", "Bob");
  await phone.tap("666234");
  await expect(phone.button("Cannot bank")).toBeDisabled();
  await phone.tap("444");
  await phone.press("Bank 1,000");
  await reviewAndPractise(phone);
});

test("a bank needs few dice left", async ({ phone }) => {
  await change(phone, "Banking", () => phone.fill({ "Most dice left at a bank": "2" }));
  await phone.startGame("Ann", "Bob");
  await phone.tap("111236");
  await expect(phone.button("Cannot bank")).toBeDisabled();
  await phone.tap("523");
  await phone.press("Bank 1,050");
  await reviewAndPractise(phone);
});

test("a turn has two rolls", async ({ phone, page }) => {
  await change(phone, "Banking", () => phone.fill({ "Most rolls": "2" }));
  await page.locator(".chip.scores").tap();
  await phone.fill({ "Points in hand": "100" });
  await phone.press("Done");
  await expect(phone.alert).toContainText("rolls");
  await phone.fill({ "Rolls left after this one": "0" });
  await phone.submit("Done");
  await expect(phone.button("Last roll")).toBeVisible();
  await phone.tap("123466");
  await phone.expectAnswer("exact", "bank 200");

  await phone.startGame("Ann", "Bob");
  await phone.tap("123466");
  await choice(phone, /^Keep the 1 and roll/).tap();
  await phone.tap("11123");
  await phone.expectAnswer("exact", "bank 1,100");
  await page.reload();
  await phone.expectAnswer("exact", "bank 1,100");
  await expect(choice(phone, /and roll/)).toHaveCount(0);
  await phone.press("Bank 1,100");
  await reviewAndPractise(phone);
});

test("a combination is tapped in, whatever slips come first", async ({ phone, page }) => {
  const listed = page.locator(".range");
  await change(phone, "What scores", async () => {
    await addDice(phone, "Your own combinations", "4321", "600");
    await phone.press("Your own combinations: add", "Done");
    await expect(phone.alert).toHaveText("First tap the dice.");
    await phone.tap("1234");
    await phone.press("Done");
    await expect(phone.alert).toContainText("already");
    await page.reload();
    await phone.tap("2222222");
    await expect(phone.alert).toHaveText("There are only 6 dice.");
    await phone.press("Clear");
    await phone.tap("22");
    await phone.press("Done");
    await expect(phone.alert).toContainText("points");
    await phone.fill({ Points: "2000000" });
    await phone.press("Done");
    await expect(phone.alert).toContainText("up to 1,000,000 points");
    await phone.fill({ Points: "50" });
    await phone.submit("Done");
    await page.locator("summary", { hasText: "What scores" }).tap();
    await expect(listed).toHaveCount(2);
    await phone.doubleTap(phone.button("Your own combinations: remove 2 2"), page.locator("h1"));
    await expect(listed).toHaveText(["600"]);
  });
  await phone.startGame("Ann", "Bob");
  await phone.tap("123466");
  await choice(phone, /and bank 600/).tap();
  await phone.press("Bank 600");
  await expect(phone.scores).toHaveText(["600", "0"]);
});

test("Midnight takes other dice to qualify, and other faces", async ({ phone, page }) => {
  await page.goto("#/rules");
  await phone.press(/^Midnight/);
  await phone.follow("Change");
  await page.locator("summary", { hasText: "What scores" }).tap();
  await phone.press("Dice to qualify: set");
  await phone.tap("111111");
  await phone.press("Done");
  await expect(phone.alert).toContainText("leaves none");
  await phone.press("Close");
  await addDice(phone, "Dice to qualify", "42");
  await phone.fill({ "Faces: 6s": "10" });
  await page.keyboard.press("Tab");
  await expect(page.getByRole("row", { name: /Each 6/ })).toContainText("10");
  await phone.follow("Advice");
  await phone.tap("246666");
  await phone.expectAnswer("exact", "40");
});

test("a roll wins outright", async ({ phone }) => {
  await change(phone, "Winning", () => addDice(phone, "Wins at once", "222"));
  await phone.tellScores("0", "500");
  await phone.tap("222346");
  await phone.expectAnswer("exact", /win/i);
  await phone.startGame("Ann", "Bob");
  await phone.tap("222346");
  await expect(phone.line).toContainText("Ann wins");
  await reviewAndPractise(phone);
});

test("a roll is spoilt", async ({ phone }) => {
  await change(phone, "What scores", () => addDice(phone, "Spoils a roll", "2222"));
  await phone.tap("222215");
  await phone.expectAnswer("exact", /farkle/i);
  await phone.startGame("Ann", "Bob");
  await phone.tap("222215");
  await expect(phone.line).toContainText("Bob");
  await phone.enterTotals(1000);
  await reviewAndPractise(phone);
});

test("equal turns need a seat, and finish the round", async ({ phone, page }) => {
  await change(phone, "Winning", () => page.getByLabel("Equal turns", { exact: true }).check());
  await page.locator(".chip.scores").tap();
  await phone.fill({ You: "500", "Player 2": "600" });
  await phone.press("Done");
  await expect(phone.alert).toContainText("seat");
  await expect(phone.alert).not.toContainText("--");
  await page.locator("[name=seat]").fill("2");
  await phone.submit("Done");
  await phone.tap("555234");
  await phone.expectAnswer("exact", "bank");
  await phone.startGame("Ann", "Bob");
  await phone.enterTotals(1000, 1100);
  await expect(phone.line).toContainText("Bob wins");
  await reviewAndPractise(phone);
});

test("the target must be hit exactly", async ({ phone, page }) => {
  await change(phone, "Winning", () => page.getByLabel("Exact finish").selectOption("lose_turn"));
  await phone.tellScores("900", "600");
  await phone.tap("115346");
  await phone.expectAnswer("exact", "Keep one 1, not the 5, and bank 100: 100% to win.");
  await phone.startGame("Ann", "Bob");
  await phone.enterTotals(900, 1100);
  await expect(phone.scores).toHaveText(["900", "0"]);
  await phone.enterTotals(100);
  await reviewAndPractise(phone);
});

test("a game by rounds needs the turns left", async ({ phone, page }) => {
  await change(phone, "Winning", async () => {
    await page.getByLabel("The game ends").selectOption("rounds");
    await phone.fill({ Rounds: "2" });
  });
  await page.locator(".chip.scores").tap();
  await phone.fill({ You: "500", "Player 2": "600" });
  await phone.press("Done");
  await expect(phone.alert).toContainText("turns");
  await expect(phone.alert).not.toContainText("--");
  await page.locator("[name=turns]").fill("1");
  await phone.submit("Done");
  await phone.tap("555234");
  await phone.expectAnswer("exact", "bank");
  await phone.startGame("Ann", "Bob");
  await phone.enterTotals(500, 300, 0, 400);
  await expect(phone.line).toContainText("Bob wins");
  await reviewAndPractise(phone);
});

test("a field takes a number with a space between its thousands", async ({ phone, page }) => {
  await page.goto("#/rules/edit");
  await phone.fill({ Target: "1 500" });
  await page.keyboard.press("Tab");
  await expect(page.getByRole("textbox", { name: "Target", exact: true })).toHaveValue("1500");
});
