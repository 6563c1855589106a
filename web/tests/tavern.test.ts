import { expect, setaside, test } from "./phone";

test("the bag is saved, and its best six are those of the command line", async ({
  phone,
  page,
}) => {
  await page.goto("#/rules/tavern");
  await phone.press(/^My bag/);
  for (const die of ["weighted", "unlucky", "pie"])
    await page.getByLabel("Add a die").selectOption(die);
  await phone.press("One Pie die more", "Close");
  await expect(phone.button(/^My bag/)).toContainText("2 × Pie die");
  await page.reload();
  await phone.press("Find my best six");

  const flags = [
    "--bag",
    "weighted,unlucky,2xpie",
    "--rules",
    "kcd",
    "--set",
    "target=1500",
    "--json",
  ];
  const [best] = JSON.parse(setaside(["choose", ...flags])).sets;
  await expect(page.locator(".option[aria-pressed=true]")).toContainText(
    `${(100 * best.value).toFixed(2)}% to win`,
  );
  for (const [slot, die] of best.dice.entries())
    await expect(page.getByLabel(`My die ${slot + 1}`)).toHaveValue(die);

  await expect(page.getByText("This table allows no badge.").last()).toBeVisible();
  await phone.press("Undo: back to my own six");
  for (const slot of await page.getByLabel(/^My die/).all())
    await expect(slot).toHaveValue("ordinary");
});

test("a game at a table takes a tap a die, a badge, and one number for the opponent", async ({
  phone,
  page,
}) => {
  await page.goto("#/rules/tavern");
  await page.getByLabel("The table").selectOption("Farmers");
  await page.getByLabel("My die 1").selectOption("weighted");
  await page.getByLabel("My badge").selectOption("tin-fortune");
  await phone.press("Play this table");
  await expect(page.locator(".tray small").first()).toHaveText("1 Weighted");

  await phone.tap("211346");
  await phone.expectAnswer("exact");
  await page.getByRole("button", { name: /^Use the badge to roll the 2 again/ }).tap();
  await phone.press("Badge: reroll 2");
  await phone.tap("1");
  await phone.expectAnswer("exact");
  await page.reload();
  await page.getByRole("button", { name: /^Keep the 1s and bank 1,000/ }).tap();
  await phone.press("Bank 1,000");
  await expect(page.locator(".scoreboard")).toContainText("Tin Fortune: 0 left");

  await phone.tap("450");
  await phone.press("Bank");
  await expect(phone.scores).toHaveText(["1,000", "450"]);
  await expect(page.locator(".tray small")).toHaveCount(6);
});

test("a tap on the joker counts once, and a farkle is rolled again by the badge", async ({
  phone,
  page,
}) => {
  await page.goto("#/rules/tavern");
  await page.getByLabel("The table").selectOption("Farmers");
  await page.getByLabel("My die 1").selectOption("devils-head");
  await page.getByLabel("My badge").selectOption("tin-resurrection");
  await page.getByText("The opponent's dice").tap();
  await page.getByLabel("Their badge").selectOption("tin-warlord");
  await phone.press("Play this table", "joker");
  await expect(page.getByText("Next: die 2, Ordinary.")).toBeAttached();
  await phone.tap("66244");
  await phone.expectAnswer("exact");
  await page.getByRole("button", { name: /^Keep the 6s and the joker, and roll/ }).tap();
  await phone.tap("234");
  await phone.expectAnswer("exact", /badge/);
  await page.locator(".actions .primary").tap();
  await phone.tap("123");
  await phone.press("Bank 700", "Used the badge");
  await phone.tap("2000");
  await phone.press("Bank");
  await expect(phone.scores).toHaveText(["700", "2,000"]);
  await expect(page.locator(".scoreboard")).toContainText(/Resurrection: 0 left.*Warlord: 0 left/);
  await phone.follow("Review");
  await expect(page.locator(".chart")).toBeVisible();
});

test("in practice a badge is spent on the picked dice", async ({ phone, page }) => {
  await page.goto("#/rules/tavern");
  await page.getByLabel("The table").selectOption("Farmers");
  await page.getByLabel("My die 1").selectOption("weighted");
  await page.getByLabel("My badge").selectOption("tin-doppelganger");
  await phone.press("Practise", "Start practice", "Show the advice");
  await phone.expectAnswer("exact");
  await page
    .getByRole("list", { name: "The choices" })
    .getByRole("button", { name: /badge/ })
    .first()
    .tap();
  await page.locator(".actions .primary").tap();
  await expect(page.locator(".scoreboard")).toContainText("Tin Doppelganger: 0 left");
});

test("a turn with loaded dice can be taken up midway", async ({ phone, page }) => {
  await page.goto("#/rules/tavern");
  await page.getByLabel("My die 1").selectOption("weighted");
  await phone.press("Play this table");
  await expect(phone.scores).toHaveCount(2);
  await page.goto("#/");
  await phone.press("Add scores");
  await page.getByLabel("Points in hand").fill("200");
  await phone.press("Done", "Die 1 is set aside");
  await phone.tap("1234");
  await phone.press("Die 6 is set aside");
  await phone.expectAnswer("exact", /Keep the 1/);
  await expect(page.locator(".tray small")).toHaveText([2, 3, 4, 5].map((n) => `${n} Ordinary`));
});

test("a like die in a higher slot has the same advice", async ({ phone, page }) => {
  await page.goto("#/rules/tavern");
  await page.getByLabel("My die 1").selectOption("weighted");
  await phone.press("Play this table");
  await phone.tap("211346");
  await phone.expectAnswer("exact");
  const choices = page.getByRole("list", { name: "The choices" });
  await choices.getByRole("button", { name: /^Keep the 1 in slot 2.*roll/ }).tap();
  await phone.press("Keep 1 on die 2", "Keep 1 on die 3");
  await expect(choices.locator("[aria-pressed=true]")).toHaveCount(1);
});

test("advice turns a die by itself, counts the use, and gives it back in a new game", async ({
  phone,
  page,
}) => {
  await page.goto("#/rules/tavern");
  await page.getByLabel("The table").selectOption("Farmers");
  await page.getByLabel("My die 1").selectOption("pie");
  await page.getByLabel("My badge").selectOption("tin-transmutation");
  await phone.press("Play this table");
  await expect(phone.button("6")).toBeDisabled();
  await page.goto("#/");
  await phone.tellScores("0", "0");
  await phone.tap("133246");
  await phone.expectAnswer("exact");
  await page.getByRole("button", { name: /^Use the badge to turn the 2/ }).tap();
  await phone.press("Badge: turn the 2");
  await expect(phone.button(/^3 on die 4/)).toBeVisible();
  await expect(phone.button("Badge uses left: 0, 0")).toBeAttached();
  await phone.press("New turn", "New game");
  await expect(phone.button("Badge uses left: 1, 0")).toBeAttached();

  await page.goto("#/rules/tavern");
  await page.getByLabel("My die 1").selectOption("weighted");
  await page.getByLabel("My badge").selectOption("tin-headstart");
  await phone.follow("Advice");
  await expect(phone.line).toContainText("head start");
  await phone.press("New game");
  await expect(page.locator(".tray small").first()).toHaveText("1 Weighted");
  await expect(page.locator(".chip.scores")).toHaveText(/^You [1-9]\d+ v 0/);
});
