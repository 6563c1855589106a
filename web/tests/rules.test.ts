import { writeFileSync } from "node:fs";
import { expect, Phone, setaside, test } from "./phone";

test("house rules are changed, saved, shared and written as a file", async ({
  phone,
  page,
  browser,
  baseURL,
}) => {
  await page.goto("#/rules");
  await phone.press(/^Farkle from the box/);
  await phone.follow("Change");
  await page.locator("summary", { hasText: "What scores" }).tap();
  await phone.fill({ Straight: "2,500" });
  await page.keyboard.press("Tab");
  await expect(page.getByRole("row", { name: /Straight, 1 to 6/ })).toContainText("2,500");
  await phone.fill({ Target: "0" });
  await page.keyboard.press("Tab");
  await expect(phone.alert).toContainText("“Target” must be");
  await expect(page.getByRole("textbox", { name: "Target", exact: true })).toHaveValue("10000");
  await phone.press("Save…");
  await phone.fill({ Name: "Gran & <co>" });
  await phone.submit("Save");

  await page.goto("#/rules");
  await page.reload();
  await phone.press("Share");
  const link = await page.getByRole("textbox").inputValue();
  const file = test.info().outputPath("gran.toml");
  writeFileSync(file, await phone.download("Save as a rule file"));
  expect(setaside(["keep", "123456", "--rules", file])).toContain("2,500");

  const cousin = new Phone(await browser.newPage({ baseURL, hasTouch: true }));
  await cousin.page.goto(link);
  await cousin.press("Save and use these rules");
  await expect(cousin.page.getByRole("link", { name: "Rules: Gran & <co>" })).toBeVisible();
  await cousin.tap("123456");
  await expect(cousin.page.locator(".alternatives")).toContainText("2500.0");
  await cousin.page.close();
});

test("a rule file opens as Windows saves it", async ({ phone, page }) => {
  await page.goto("#/rules");
  await phone.openFile(
    "house.toml",
    Buffer.from('\ufeffextends = "core"\r\ntarget = 3000\r\n', "utf16le"),
  );
  await expect(page.locator(".in-use h2")).toHaveText("house");
  await expect(page.locator(".in-use")).toContainText("the first to 3,000");
});

test("every preset gives advice, and any card prints on one page", async ({ phone, page }) => {
  await page.goto("#/rules");
  const presets = page.locator("section .option");
  await expect(presets.first()).toBeVisible();
  for (const preset of await presets.all()) {
    await preset.tap();
    await expect(preset).toHaveAttribute("aria-pressed", "true");
    await phone.follow("Card");
    await expect(page.getByRole("heading", { name: "What it costs" })).toBeVisible();
    const pdf = await page.pdf({ format: "Letter" });
    expect(pdf.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(1);
    await phone.follow("Advice");
    await expect(page.locator(".outlook")).toContainText("This turn is worth");
    await phone.follow("Rules");
  }
});

for (const rules of [
  'extends="core"\ncombinations={ 1234 = 500, 22 = 50 }\nbarred=[[9050, 10000]]\nmost_rolls=4',
  'extends="high-stakes"\nbank_within=2\nhigh_stakes_on_board=true\njokers_alone=true',
  'extends="thirty"\nlives=12\nvictim="previous"\npar=31\nhits="chain"',
  'extends="midnight"\nfaces=[1, 2, 3, 4, 5, 10]\nneeds="11"',
]) {
  test(`a link holds ${rules}`, async ({ phone, page }) => {
    await phone.useRules(rules);
    await phone.follow("Rules");
    await phone.press("Share");
    const link = await page.getByRole("textbox").inputValue();
    const held = new URLSearchParams(link.split("?")[1]).get("rules") ?? "";
    expect(held.trim().split("\n").sort()).toEqual(rules.split("\n").sort());
  });
}

test("a link can be pasted", async ({ phone, page, baseURL }) => {
  await page.goto("#/rules");
  await phone.press("Paste a link");
  const query = new URLSearchParams({ rules: 'extends="boxed"', name: "Cabin" });
  await phone.fill({ "The link": `${baseURL}#/rules/shared?${query}` });
  await phone.press("Open", "Save and use these rules");
  await expect(page.getByRole("link", { name: "Rules: Cabin" })).toBeVisible();
});

test("one draft is put aside, saved, renamed and discarded", async ({ phone, page }) => {
  const target = page.getByRole("textbox", { name: "Target", exact: true });
  const setTarget = async (points: string) => {
    await target.fill(points);
    await page.keyboard.press("Tab");
  };
  await page.goto("#/rules/edit");
  await setTarget("1000000");
  await expect(page.locator(".rule", { has: target })).toContainText("too large to solve");
  await setTarget("0");
  await expect(target).toHaveValue("1000000");
  await setTarget("5000");
  await expect(phone.alert).toHaveCount(0);
  await page.goto("#/rules");
  await phone.press(/^Simple Farkle/);
  await expect(page.locator(".in-use h2")).toHaveText("Simple Farkle");
  await page.reload();
  await phone.follow("Change");
  await phone.press("Go on with them");
  await expect(target).toHaveValue("5000");

  await phone.press("Save…");
  await phone.fill({ Name: "zilch" });
  await phone.press("Save");
  await expect(phone.alert).toContainText("already");
  await phone.fill({ Name: "Friday" });
  await phone.submit("Save");
  await setTarget("6000");
  await phone.press("Rename…");
  await phone.fill({ Name: "Sunday" });
  await phone.submit("Rename");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Sunday, changed");
  await phone.press("Discard");
  await phone.submit("Discard the changes");
  await expect(target).toHaveValue("5000");

  await phone.follow("Back");
  const own = page.locator("main > .options .option");
  await expect(own).toHaveText(["Sunday"]);
  await phone.press("Delete Sunday", "Delete");
  await expect(own).toHaveCount(0);
  await expect(page.locator(".in-use h2")).toHaveText("Classic Farkle");
});

test("a pit is entered by its ends, and a set is added on to", async ({ phone, page }) => {
  await phone.useRules('extends="kcd"\nadd_on=true');
  await phone.tap("444236");
  await page.getByRole("button", { name: /^Keep three 4s and roll/ }).tap();
  await phone.tap("423");
  await expect(phone.line).toContainText("Keep the 4");

  await page.goto("#/rules/edit");
  await page.locator("summary", { hasText: "Banking" }).tap();
  await phone.press("Pits: add");
  await phone.fill({ From: "1000", "Up to, but not": "1500" });
  await phone.submit("Done");
  await phone.fill({ "Pits 1: from": "3000" });
  await page.keyboard.press("Tab");
  await expect(page.locator(".summary")).toContainText("3,000 or more and under 3,500");
});
