import { expect, SHORT, test } from "./phone";

/** Numbers that break across lines or are cut off, and keys that are off the screen. */
function misfits(): string[] {
  const found: string[] = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text = walker.nextNode(); text; text = walker.nextNode()) {
    if (text.parentElement?.closest(".unseen")) continue;
    for (const { 0: number, index } of `${text.textContent}`.matchAll(/\d[\d,.]*\d%?/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + number.length);
      if (range.getClientRects().length > 1) found.push(number);
    }
  }
  for (const key of document.querySelectorAll(".table > :is(.keypad, .actions) button, .tabs a")) {
    const { right, bottom, x, width } = key.getBoundingClientRect();
    const isInView =
      right <= innerWidth && key.contains(document.elementFromPoint(x + width / 2, bottom - 3));
    if (!isInView) found.push(key.outerHTML);
  }
  for (const box of document.querySelectorAll("main, .scoreboard button, .table > * > button"))
    if (box.scrollWidth > box.clientWidth) found.push(box.outerHTML.slice(0, 200));
  return found;
}

test("with four players and large text, numbers stay whole and keys stay on the screen", async ({
  phone,
  page,
}) => {
  const check = async (screen: string) => {
    // Phones enlarge either the text alone, or the whole page.
    for (const [size, width, height] of [
      [200, 360, 640],
      [100, 277, 492],
      [100, 360, 640],
    ] as const) {
      await page.setViewportSize({ width, height });
      await page.addStyleTag({ content: `:root { font-size: ${size}% }` });
      expect.soft(await page.evaluate(misfits), `${screen}, ${size}% at ${width}`).toEqual([]);
    }
  };
  await phone.useRules(SHORT);
  await phone.tellScores("1500", "1900");
  await phone.tap("111552");
  await phone.expectAnswer("exact");
  await check("advice");
  await page.goto("#/rules/card");
  await expect(page.locator(".card-part").first()).toBeVisible();
  await check("card");
  await phone.startGame("Ann", "Bob", "Cy", "Wolfgang Amadeus");
  await phone.enterTotals(1950, 1850, 1750);
  await phone.tap("1250");
  await check("total");
  await phone.press("By its dice");
  await phone.tap("352516");
  await phone.expectAnswer("estimated");
  await check("dice");
});
