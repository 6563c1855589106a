// Backups, and storage that is slow or may be deleted.

import { readFileSync } from "node:fs";
import { expect, type Phone, repository, SHORT, test } from "./phone";

const SAMPLE = JSON.parse(readFileSync(repository("web/tests/backup-version-1.json"), "utf8"));

async function restore(phone: Phone, backup: unknown, outcome: string): Promise<void> {
  await phone.page.goto("#/games/backup");
  await phone.openFile("backup.json", Buffer.from(JSON.stringify(backup)));
  await expect(phone.page.locator("#app")).toContainText(outcome);
}

async function backUp(phone: Phone) {
  await phone.page.goto("#/games/backup");
  return JSON.parse(await phone.download("Save a backup"));
}

test("a backup of version 1 restores whole, and doubles and overwrites nothing", async ({
  phone,
}) => {
  await restore(phone, SAMPLE, "added 1 game and 1 set");
  expect(await backUp(phone)).toEqual(SAMPLE);
  await restore(phone, SAMPLE, "added 0 games and 0 sets");

  const [game] = SAMPLE.games;
  const other = {
    ...SAMPLE,
    games: [{ ...game, record: game.record.replace("+600", "+700") }, { id: 5 }],
    houseRules: [{ name: "Friday", text: 'extends="kcd"' }],
    settings: { bag: { dice: { weighted: 1, pie: 1 }, badges: [] }, entersTotals: false, seats: 3 },
  };
  await restore(phone, other, "1 set of house rules. It left out 2 damaged items");
  await restore(phone, other, "0 sets of house rules. It left out 2");
  await restore(phone, { ...SAMPLE, version: 2 }, "from a newer version");
  await restore(phone, null, "not a whole Setaside backup");
  expect(await backUp(phone)).toEqual({
    ...SAMPLE,
    games: [game, { ...other.games[0], id: "1-2" }],
    houseRules: [...SAMPLE.houseRules, { name: "Friday (2)", text: 'extends="kcd"' }],
    settings: {
      ...SAMPLE.settings,
      bag: { dice: { weighted: 2, pie: 1 }, badges: ["tin-warlord"] },
    },
  });
});

test("a database that opens late loses nothing, old or new", async ({ phone, page }) => {
  await restore(phone, SAMPLE, "added 1 game");
  await page.addInitScript(() => {
    const opened = new Promise((open) => addEventListener("open-database", open));
    const listen = EventTarget.prototype.addEventListener;
    IDBOpenDBRequest.prototype.addEventListener = function (type: string, hear: EventListener) {
      listen.call(this, type, (event) => opened.then(() => hear(event)));
    };
  });
  await page.reload();
  await expect(phone.notices).toContainText("has not opened yet");
  await phone.useRules('extends="kcd"\ntarget=500', "Friday");
  await phone.startGame("Cy", "Dee");
  await page.goto("#/rules/tavern");
  await phone.press(/^My bag/);
  await page.getByLabel("Add a die").selectOption("pie");
  await expect(page.locator(".bag li")).toHaveCount(1);
  await page.evaluate(() => dispatchEvent(new Event("open-database")));
  await expect(page.locator(".bag li")).toHaveCount(2);
  await page.reload();
  await page.evaluate(() => dispatchEvent(new Event("open-database")));
  const { games, houseRules, settings } = await backUp(phone);
  expect(games).toMatchObject([{ record: expect.stringContaining("side Cy") }, ...SAMPLE.games]);
  expect(houseRules).toMatchObject([...SAMPLE.houseRules, { name: "Friday (2)" }]);
  expect(settings).toMatchObject({ ...SAMPLE.settings, bag: { dice: { weighted: 2, pie: 1 } } });
});

test("a browser that may delete the data gets an offer to install", async ({ phone, page }) => {
  await page.goto("#/rules");
  await page.evaluate(() => {
    navigator.storage.persist = async () => false;
  });
  await phone.useRules(SHORT);
  await phone.press("Install or back up");
  await expect(page.getByRole("main")).toContainText("Install Setaside to keep it");
});

test("the installed iPhone app saves through the share sheet", async ({ phone, page }) => {
  await page.goto("#/games/backup");
  await page.evaluate(() => {
    const share = async ({ files }: ShareData) => {
      document.title = `${await files?.[0]?.text()}`;
    };
    Object.assign(navigator, { standalone: true, canShare: () => true, share });
  });
  await phone.press("Save a backup");
  await expect(page).toHaveTitle(/"format": "setaside backup"/);
});

test("a backup that is opened as a game file is restored", async ({ phone, page }) => {
  await page.goto("#/games");
  await phone.openFile("backup.json", Buffer.from(JSON.stringify(SAMPLE)));
  await expect(phone.notices).toContainText("added 1 game and 1 set");
  await expect(page.locator("li.card")).toHaveCount(1);
});
