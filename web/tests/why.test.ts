import { expect, test } from "./phone";

test("one tap says why, until the roll changes", async ({ phone, page }, info) => {
  await page.goto("");
  await phone.tap("115234");
  await page.screenshot({ path: info.outputPath("before.png") });
  await phone.press("Why?");
  await expect(page.locator(".why")).toContainText("a farkle (7.7% of rolls) loses the 100");
  await page.screenshot({ path: info.outputPath("after.png") });
  await phone.tap("5");
  await expect(page.locator(".why")).toBeHidden();
});

test("nothing moves under a finger when a table arrives", async ({ phone, page }) => {
  await phone.useRules('extends="boxed"\nadd_on=true');
  await page.addInitScript(() => Object.assign(Math, { random: () => 0.25 }));
  await page.goto("#/practice/new");
  await page.reload();
  await phone.press("Start practice");
  const place = await phone.button("Show the advice").boundingBox();
  await expect(page.locator(".chance").first()).toHaveText(/^\d/);
  await expect(page.getByText("Provisional")).toBeHidden();
  expect(await phone.button("Show the advice").boundingBox()).toEqual(place);
});

test("practice explains a choice once it is made or shown", async ({ phone, page }) => {
  await phone.useRules('extends="core"\ntarget=4000');
  await page.addInitScript(() => Object.assign(Math, { random: () => 0.25 }));
  await page.goto("#/practice/new");
  await page.reload();
  await phone.press("Start practice");
  await expect(phone.button("Show the advice")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Why/ })).toBeHidden();
  await phone.press("Show the advice");
  await expect(phone.button("Why?")).toBeVisible();
  await page.locator(".actions .primary").tap();
  await phone.press("Why, on my last choice?");
  await expect(page.locator(".why")).toContainText(/^On [\d ]+, the advice was to keep/);
});
