// Progress over the stored games.

import { writeFileSync } from "node:fs";
import { expect, setaside, test } from "./phone";

const game = (target: number, moves: string) =>
  `setaside game 1\nrule extends = "core"\nrule target = ${target}\nside <b>Ann\nside Bob\n${moves}`;

test("progress solves what it lacks, agrees with the command line, and leads to a drill", async ({
  phone,
  page,
}) => {
  const records = [
    game(1000, "roll 111234\nbank 1\nroll 111234\nbank 111\n"),
    game(2000, "roll 155234\nbank 155\n+2000\n"),
    game(3000, "+3000\n"),
  ];
  const files = records.map((record, at) => {
    const file = test.info().outputPath(`${at}.game`);
    writeFileSync(file, record);
    return file;
  });
  const [ann] = JSON.parse(setaside(["review", ...files, "--json"])).players;

  await phone.startGame("Cy", "Di");
  await phone.addGames([...records, "no record"]);
  await phone.follow("History");
  await page.getByRole("link", { name: /^Progress/ }).tap();
  const card = page.locator(".card", { hasText: "<b>Ann" });
  const figures = ["1 of 3", (100 * ann.loss).toFixed(2), `+${(100 * ann.luck).toFixed(2)}`];
  for (const _ of ["solved", "reloaded"]) {
    await expect(card.locator("dd")).toHaveText(figures);
    await expect(card.getByRole("img")).toBeVisible();
    await expect(page.getByText(/is left out.*not a game record/)).toBeVisible();
    await expect(page.getByText("Provisional")).toBeHidden();
    await page.reload();
  }
  await card.getByRole("link", { name: /breaks up three of a kind/ }).tap();
  await expect(page).toHaveURL(/#\/practice\/drill\?habit=breaks-sets&name=%3Cb%3EAnn$/);
});
