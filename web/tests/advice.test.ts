import { expect, SHORT, setaside, test } from "./phone";

test("six taps give the answer, and one more plays on", async ({ phone, page }) => {
  await page.goto("");
  await phone.tap("123446");
  await phone.expectAnswer("exact", "Keep the 1 and roll five dice");
  await expect(page.locator(".tray .kept")).toHaveCount(1);
  await phone.tap("5");
  await expect(phone.line).toHaveText("Tap the five dice you rolled, with 100 at stake.");
  await phone.tap("5523");
  await phone.expectAnswer("exact", "Keep three 5s and bank 600");
});

test("advice for the win is provisional until the rules are solved, which is done once", async ({
  phone,
  page,
}) => {
  await page.goto("");
  await phone.tellScores("4,200", "6100");
  await phone.tap("123446");
  await phone.expectAnswer("provisional", /to win/);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await phone.expectAnswer("exact", /% to win/);
  const answer = await phone.line.innerText();

  // The first worker answers, and any other solves.
  let workers = 0;
  page.on("worker", () => {
    workers++;
  });
  await page.addInitScript(() => {
    const look = () => {
      if (document.querySelector("[data-answer=provisional]")) window.name = "provisional";
    };
    new MutationObserver(look).observe(document, {
      subtree: true,
      attributes: true,
      childList: true,
    });
  });
  await page.reload();
  await phone.expectAnswer("exact", answer);
  expect([workers, await page.evaluate(() => window.name)]).toEqual([1, ""]);
});

test("changing the rules ends the solve", async ({ phone, page }) => {
  const started = page.waitForEvent("worker", () => page.workers().length > 1);
  await phone.useRules('extends="team"');
  await phone.tellScores("0", "0");
  const ended = (await started).waitForEvent("close");
  await phone.useRules(SHORT, "Short");
  await ended;
  await phone.tellScores("0", "0");
  await phone.tap("123446");
  await phone.expectAnswer("exact", /% to win/);
  await expect.poll(() => page.workers().length).toBe(1);
});

test("a game too large for a phone is refused with the reason", async ({ phone, page }) => {
  await phone.useRules('extends="standard"\ntarget=500000');
  await page.locator(".chip.scores").tap();
  await phone.fill({ You: "500" });
  await phone.press("Done");
  await expect(phone.alert).toContainText(/needs .* of memory, and the limit here is 300/);
});

test("a game too large to solve exactly on a phone gets an estimate", async ({ phone }) => {
  await phone.useRules('extends="core"\ntarget=320000');
  await phone.tellScores("500", "0");
  await phone.tap("123446");
  await phone.expectAnswer("estimated", /to win/);
});

test("many players get an estimate", async ({ phone, page }) => {
  await phone.useRules(SHORT);
  await page.locator(".chip.scores").tap();
  await phone.press("Add a player", "Add a player");
  await phone.fill({ You: "500", "Player 4": "1200" });
  await phone.submit("Done");
  await phone.tap("123446");
  await phone.expectAnswer("estimated", "an estimated");
});

test("taps that come faster than answers all count", async ({ phone, page }) => {
  await page.goto("");
  await page.locator(".keypad").evaluate((keypad) => {
    for (const face of "12344655523")
      keypad.querySelector<HTMLElement>(`[aria-label="${face}"]`)?.click();
  });
  await phone.expectAnswer("exact", "Keep three 5s and bank 600");
});

test("a keyboard can play, and Back closes a sheet", async ({ phone, page }) => {
  await page.goto("");
  await expect(phone.line).toContainText("six dice");
  await page.keyboard.type("123445");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("6\n");
  await expect(phone.line).toContainText("with 100 at stake");
  await page.keyboard.type("s");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(phone.line).toContainText("with 100 at stake");
});

test("any die can be corrected, and a win can be taken back", async ({ phone, page }) => {
  await phone.useRules(SHORT);
  await phone.tap("125");
  await phone.press("I rolled only these 3");
  await phone.fill({ "Points in hand": "600", You: "1500", "Player 2": "0" });
  await phone.submit("Done");
  await phone.press("2: correct it");
  await phone.tap("1");
  await phone.press(/^Keep .* bank 850/, "Bank 850");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Player 2's turn");
  // This turn decides the game, so it cannot be left out.
  await expect(phone.button("Skip to my turn")).toBeHidden();
  await phone.tap("223346");
  await page.locator(".actions .primary").tap();
  await expect(phone.line).toHaveText("You win.");
  await phone.press("Take that back", "Take back a die");
  await expect(page.locator(".chip.scores")).toHaveText("You 2,350 v 0");
  await expect(phone.alert).toBeHidden();
});

test("an offer's buttons hold their words", async ({ phone, page }) => {
  await phone.useRules('extends="kcd"\nhigh_stakes="piggyback"\ntarget=1500');
  await phone.press("New game");
  await phone.tap("111234");
  await phone.expectAnswer("exact");
  await phone.press("Bank 1,000");
  await expect(phone.button("Take the offer")).toBeVisible();
  for (const button of await page.locator(".actions button").all())
    expect(await button.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
});

test("in every preset, Advice and a game show the same chances after the same taps", async ({
  phone,
  page,
}) => {
  const presets = setaside(["rules"]).match(/^[a-z][\w-]+(?= {2})/gm) ?? [];
  expect(presets.length).toBeGreaterThan(15);
  const shorter: Record<string, string> = {
    par: "rounds=3",
    "par-race": "target=10",
    "par-chips": "",
  };
  // Playwright's own taps and waits pause between tries, which adds up over so many games.
  const shown = (selector: string, text = "") =>
    page.waitForFunction(
      ({ selector, text }) =>
        [...document.querySelectorAll<HTMLElement>(selector)].find((it) =>
          it.textContent.includes(text),
        ),
      { selector, text },
    );
  const click = async (name: string) => (await shown("button", name)).evaluate((it) => it?.click());
  const threeChoices = async () => {
    const seen = [];
    while (seen.length < 3) {
      const isChoice = await phone.line.getAttribute("data-answer");
      if (isChoice) {
        await shown(".line[data-answer=exact]", "%");
        seen.push(await page.locator(".line, .alternatives data").allInnerTexts());
      }
      const before = await phone.line.textContent();
      const gaps = await page.locator(".tray .gap").count();
      await page.keyboard.type(isChoice ? "\n" : "166643".slice(0, gaps));
      await page.waitForFunction(
        (before) => document.querySelector(".line")?.textContent !== before,
        before,
      );
    }
    return seen;
  };
  for (const name of presets) {
    const rules = `extends="${name}"\n${shorter[name] ?? "target=1000\nfloor=-200"}`;
    await page.goto(`#/rules/shared?${new URLSearchParams({ rules, name })}`);
    await click("Save and use these rules");
    await click("New game");
    await shown(".outlook", "To win");
    const advised = await threeChoices();
    await page.keyboard.type("uuuuuu");
    await page.goto("#/game/new");
    await click("Start the game");
    await shown(".scoreboard .score");
    expect(await threeChoices(), name).toEqual(advised);
  }
});
