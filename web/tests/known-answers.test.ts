// A sample of the command line's known answers, entered as a player would.

import { readdirSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { expect, repository, test } from "./phone";

interface Case {
  args: string[];
  options?: Record<string, number>;
  tolerance: number;
}

const CASES_A_FILE = 3;

function read({ args, options = {}, tolerance }: Case) {
  const text = { type: "string" } as const;
  const flags = {
    rules: text,
    set: { ...text, multiple: true },
    scores: text,
    turn: text,
    kept: text,
    "turns-left": text,
    "rolls-left": text,
    seat: text,
    dice: text,
    "their-dice": text,
    badge: text,
    "their-badge": text,
  } as const;
  const { values, positionals } = parseArgs({ args, options: flags, strict: false });
  const isPlain = Object.keys(values).every((flag) => flag in flags);
  const given = values as Partial<Record<Exclude<keyof typeof flags, "set">, string>> & {
    set?: string[];
  };
  const kits = Object.entries({
    first_dice: given.dice,
    second_dice: given["their-dice"],
    first_badge: given.badge,
    second_badge: given["their-badge"],
  }).flatMap(([key, text]) => (text ? [`${key}="${text}"`] : []));
  const roll = positionals[1] ?? "";
  // The page learns which slots are aside, and the uses that are gone, by playing.
  const isFreshKit = kits.length === 0 || (/^[1-6J]{6}$/.test(roll) && !kits.join().includes(":"));
  return {
    ...given,
    kits,
    args,
    isPlain: isPlain && isFreshKit,
    roll,
    expected: Object.values(options),
    tolerance,
  };
}

for (const file of readdirSync(repository("cli/tests/cases"))) {
  const lines = readFileSync(repository(`cli/tests/cases/${file}`), "utf8")
    .trim()
    .split("\n");
  // The largest games would only make the test slow.
  const usable = lines
    .map((line) => read(JSON.parse(line)))
    .filter(
      (one) =>
        one.isPlain &&
        one.roll &&
        one.expected.length > 2 &&
        (!one.scores || one.set || one.rules === "par"),
    );
  const stride = Math.ceil(usable.length / CASES_A_FILE);
  for (const one of usable.filter((_, at) => at % stride === 0)) {
    test(`${file}: ${one.args.join(" ")}`, async ({ phone, page }) => {
      const sets = (one.set ?? []).map((set) => set.replace(/=(?!true|false)([a-z_]+)$/, '="$1"'));
      await phone.useRules(
        [`extends="${one.rules ?? "standard"}"`, ...sets, ...one.kits].join("\n"),
      );
      await page.locator(".chip.scores").tap();
      for (const [seat, score] of (one.scores?.split(",") ?? []).entries()) {
        if (seat > 1) await phone.press("Add a player");
        await page.locator(`[name=score-${seat}]`).fill(score);
      }
      for (const [name, text] of Object.entries({
        total: one.turn,
        kept: one.kept,
        turns: one["turns-left"],
        "rolls-left": one["rolls-left"],
        seat: one.seat,
      })) {
        if (text) await page.locator(`[name=${name}]`).fill(text);
      }
      await phone.submit("Done");
      for (const [at, face] of [...one.roll].entries()) {
        // A joker has the key of the face that it replaces.
        await expect(page.locator(".tray .die")).toHaveCount(at);
        await (face === "J"
          ? phone.button("joker")
          : page.locator(".keypad .face").nth(Number(face) - 1)
        ).tap();
      }
      if (one.roll.length < (await page.locator(".tray li").count()))
        await phone.press(/^I rolled only/);
      await phone.expectAnswer("exact");

      const shown = await page
        .locator(".alternatives data")
        .evaluateAll((all) => all.map((data) => Number(data.getAttribute("value"))));
      expect(shown).toHaveLength(one.expected.length);
      const isLeastBest =
        !one.scores && (one.rules === "threes" || sets.includes('winner="lowest"'));
      const gaps = one.expected
        .toSorted((a, b) => (isLeastBest ? a - b : b - a))
        .map((value, at) => Math.abs(value - (shown[at] ?? Number.NaN)));
      expect(Math.max(...gaps)).toBeLessThanOrEqual(one.tolerance);
    });
  }
}
