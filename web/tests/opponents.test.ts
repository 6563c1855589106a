import { expect, SHORT, test } from "./phone";

test("practice keeps the level that was chosen", async ({ phone, page }) => {
  await phone.useRules(SHORT);
  await phone.follow("Practice");
  await expect(page.getByText("Wins 50% against perfect play")).toBeVisible();
  await page.getByLabel("Level").selectOption("Beginner");
  await expect(page.getByText(/Wins 28% .* under the Boxed rules/)).toBeVisible();
  await phone.press("Start practice");
  await expect(page).toHaveURL(/practice\/(?!new)/);
  await page.reload();
  await phone.follow("History");
  expect(await phone.download("Save file")).toContain("\nopponent keep-all:300\n");
});

test("both cards state their chance", async ({ phone, page }) => {
  await phone.useRules('extends="boxed"');
  await page.goto("#/rules/card");
  await expect(page.getByRole("heading", { name: "Far ahead or behind" })).toBeVisible();
  await phone.press("Its chance against perfect play");
  await expect(page.getByText("it wins about 49.4% of games")).toBeVisible({ timeout: 30_000 });
  await phone.press("Simple card");
  await expect(page.getByRole("heading", { name: "When to keep less" })).toBeVisible();
  await phone.press("Its chance against perfect play");
  await expect(page.getByText("it wins about 48.4% of games")).toBeVisible({ timeout: 30_000 });
});
