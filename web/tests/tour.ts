// Walks through every screen.

import { expect, type Phone } from "./phone";

type Visit = (screen: string) => Promise<void>;

export const TOURS = { home, tavern };

/** Visits a screen once it shows its sign. */
function stopper({ page }: Phone, visit: Visit) {
  return async (screen: string, sign: string) => {
    await expect(page.locator(sign).first()).toBeVisible();
    await visit(screen);
  };
}

async function home(phone: Phone, visit: Visit): Promise<void> {
  const [page, stop] = [phone.page, stopper(phone, visit)];
  await page.goto("#/rules");
  await phone.press(/^Farkle from the box/);
  await stop("rules", ".option[aria-pressed=true]:has-text('box')");
  await phone.press("Share");
  await stop("share", "dialog");
  await phone.press("Close");
  await phone.follow("Change");
  await page.locator("summary", { hasText: "What scores" }).tap();
  await stop("editor", ".by-face");
  await page.goto("#/rules/card");
  await stop("card", ".card-part table");

  await phone.follow("Advice");
  await stop("advice-empty", ".outlook");
  await page.locator(".chip.scores").tap();
  await stop("scores", "dialog");
  await phone.fill({ You: "4200", "Player 2": "6100" });
  await phone.submit("Done");
  await phone.tap("352516");
  await phone.expectAnswer("exact");
  await visit("advice");

  await phone.follow("Game");
  await stop("new-game", ".seat");
  await phone.startGame("Ann", "Bob");
  await phone.enterTotals(1250, 600, 0, 2300, 3050);
  await phone.tap("45");
  await stop("game-total", ".typed:has-text('45')");
  await phone.press("By its dice");
  await phone.tap("444152");
  await phone.expectAnswer("exact");
  await visit("game");
  await phone.press("Keep 5", "Roll two dice", "Game menu");
  await stop("menu", "dialog");
  await phone.press("Close");
  await phone.tap("23");
  await phone.enterTotals(5800, 400);
  await stop("game-over", "button:has-text('Rematch')");
  await phone.follow("Review");
  await stop("review", ".chart");

  await phone.startGame("Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Wolfgang Amadeus");
  await phone.enterTotals(1250, 600);
  await phone.press("By its dice");
  await phone.tap("352516");
  await phone.expectAnswer("estimated");
  await visit("game-of-eight");
  await phone.follow("Practice");
  await stop("new-practice", "[name=rivals]");
  await phone.press("Start practice");
  await stop("practice", ".hint-button");
  await phone.press("Game menu", "Drill single positions");
  await stop("drill", ".tally");
  await phone.follow("History");
  await stop("history", "li.card");
  await phone.follow("Install, back up");
  await stop("backup", ".file");
}

async function tavern(phone: Phone, visit: Visit): Promise<void> {
  const [page, stop] = [phone.page, stopper(phone, visit)];
  await page.goto("#/rules/tavern");
  await phone.press(/^My bag/);
  for (const die of ["weighted", "devils-head"])
    await page.getByLabel("Add a die").selectOption(die);
  await stop("bag", ".bag li:nth-child(2)");
  await page.getByText("My badges").tap();
  await stop("badges", ".switch");
  await phone.press("Close", "Find my best six");
  await stop("tavern", ".option");
  await page.getByLabel("The table").selectOption("Farmers");
  await page.getByLabel("My die 6").selectOption("devils-head");
  await page.getByLabel("My badge").selectOption("tin-doppelganger");
  await page.getByText("The opponent's dice").tap();
  await page.getByLabel("Their badge").selectOption("tin-warlord");
  await stop("tavern-slots", ".effect");
  await phone.press("Play this table");
  await phone.tap("13245");
  await phone.press("joker");
  await phone.expectAnswer("exact");
  await visit("tavern-game");
  await page.getByRole("button", { name: /^Keep all six dice and bank/ }).tap();
  await page.locator(".actions .primary").tap();
  await stop("tavern-opponent", "button:has-text('Used the badge')");
}
