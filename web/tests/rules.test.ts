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
  await phone.press("Save as…");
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

test("every preset gives advice, and its card prints on one page", async ({ phone, page }) => {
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

test("a link can be pasted", async ({ phone, page, baseURL }) => {
  await page.goto("#/rules");
  await phone.press("Paste a link");
  const query = new URLSearchParams({ rules: 'extends="boxed"', name: "Cabin" });
  await phone.fill({ "The link": `${baseURL}#/rules/shared?${query}` });
  await phone.press("Open", "Save and use these rules");
  await expect(page.getByRole("link", { name: "Rules: Cabin" })).toBeVisible();
});

test("changes that were never saved are kept when other rules are picked", async ({
  phone,
  page,
}) => {
  await page.goto("#/rules/edit");
  await phone.fill({ Target: "5000" });
  await page.keyboard.press("Tab");
  await page.goto("#/rules");
  await phone.press(/^Simple Farkle/, /^Classic Farkle, changed/);
  await page.goto("#/rules/edit");
  await expect(page.getByRole("textbox", { name: "Target", exact: true })).toHaveValue("5000");
});

test("a pit is entered by its ends, and a set is added on to", async ({ phone, page }) => {
  await phone.useRules('extends="kcd"\nadd_on=true');
  await phone.tap("444236");
  await page.getByRole("button", { name: /^Keep three 4s and roll/ }).tap();
  await phone.tap("423");
  await expect(phone.line).toContainText("Keep the 4");

  await page.goto("#/rules/edit");
  await page.locator("summary", { hasText: "Banking" }).tap();
  await phone.press("Pits: add one");
  await phone.fill({ "Pits 1: from": "3000" });
  await page.keyboard.press("Tab");
  await expect(page.locator(".summary")).toContainText("3,000 or more and under 3,500");
});
