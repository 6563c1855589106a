// The JavaScript package, installed from its tarball into a folder outside the checkout.

import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { expect, test } from "@playwright/test";
import { build } from "vite";
import { workspace } from "../scripts/shell.js";
import type * as Package from "../src/package/index";
import { repository, SHORT, setaside } from "./phone";

let folder: string;
let Advisor: typeof Package.Advisor;

const at = (path: string) => join(folder, path);
const node = (...args: string[]) =>
  execFileSync(process.execPath, args, {
    cwd: folder,
    encoding: "utf8",
    env: { ...process.env, FORCE_COLOR: "0" },
  });

// One worker installs it once.
test.describe.configure({ mode: "default" });

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "setaside-"));
  writeFileSync(at("package.json"), '{ "type": "module" }');
  const tarball = repository(`web/setaside-${workspace().version}.tgz`);
  execSync(`npm install --offline --no-audit --no-fund "${tarball}"`, { cwd: folder });
  ({ Advisor } = await import(pathToFileURL(at("node_modules/setaside/package/index.js")).href));
});

test.afterAll(() => rmSync(folder, { recursive: true }));

/** A seeded stand-in for `Math.random`. */
function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** A case's flags, as the package takes them. */
function translate(args: string[]) {
  const names = "rules scores turn kept farkles on-board turns-left rolls-left seat offer";
  const flags = `${names} dice their-dice badge their-badge`.split(" ");
  const options = Object.fromEntries(flags.map((flag) => [flag, { type: "string" } as const]));
  const { values, positionals } = parseArgs({
    args,
    options: { ...options, set: { type: "string", multiple: true } },
    allowPositionals: true,
  });
  const given = values as Record<string, string | undefined>;
  const numbers = (flag: string) => given[flag]?.split(/[,:]/).map(Number);
  const [own, other] = given.seat === "2" ? ["second", "first"] : ["first", "second"];
  const keys: Package.RuleKeys = {
    ...Object.fromEntries((values.set ?? []).map((set) => set.split(/=(.*)/))),
    [`${own}_dice`]: given.dice,
    [`${own}_badge`]: given.badge,
    [`${other}_dice`]: given["their-dice"],
    [`${other}_badge`]: given["their-badge"],
  };
  const facts: Package.Facts = {
    scores: numbers("scores"),
    turn: numbers("turn")?.[0],
    kept: given.kept,
    farkles: numbers("farkles"),
    on_board: given["on-board"]?.split(",").map((word) => word === "yes"),
    turns_left: numbers("turns-left")?.[0],
    rolls_left: numbers("rolls-left")?.[0],
    seat: numbers("seat")?.[0],
    offer: numbers("offer")?.[0],
    offer_points: numbers("offer")?.[1],
  };
  return { rules: given.rules, keys, facts, roll: positionals[1] };
}

/** The same fields in the same order, with numbers that agree to 1e-12. */
function expectSame(found: unknown, printed: unknown, where: string): void {
  const numbers: number[][] = [[], []];
  const [one, other] = [found, printed].map((value, side) =>
    JSON.stringify(value, (_, field) => {
      if (typeof field !== "number") return field;
      numbers[side]?.push(field);
      return 0;
    }),
  );
  expect(one, where).toBe(other);
  const gaps = numbers[0]?.map((one, index) => Math.abs(one - Number(numbers[1]?.[index])));
  expect(Math.max(...(gaps ?? [])), where).toBeLessThanOrEqual(1e-12);
}

/** The sentences name facts as flags there, and as fields here. */
const unworded = ({ assumptions, caveats, rules, ...rest }: Package.Advice) => rest;

for (const file of readdirSync(repository("cli/tests/cases"))) {
  test(`the command line's values for ${file}`, async () => {
    const lines = readFileSync(repository(`cli/tests/cases/${file}`), "utf8").trim();
    const games = new Map<string, string[][]>();
    for (const { args } of lines.split("\n").map((line) => JSON.parse(line))) {
      const { rules, keys } = translate(args);
      const game = JSON.stringify([rules, keys]);
      games.set(game, [...(games.get(game) ?? []), args]);
    }
    // All of them take a minute.
    const some = <T>(all: T[], most: number) =>
      all.filter((_, index) => process.env.ALL_CASES || index % Math.ceil(all.length / most) === 0);
    if (process.env.ALL_CASES) test.setTimeout(0);
    expect(games.size).toBeGreaterThan(0);
    for (const cases of some([...games.values()], 2)) {
      let advisor: Package.Advisor | undefined;
      for (const args of some(cases, 10)) {
        const { rules, keys, facts, roll } = translate(args);
        advisor ??= await Advisor.create(rules, keys);
        const advice = await (roll ? advisor.keep(roll, facts) : advisor.odds(facts));
        const printed = JSON.parse(setaside([...args, "--json"]));
        expectSame(unworded(advice), unworded(printed), args.join(" "));
      }
    }
  });
}

test("an answer is all that the command line prints, exact or not", async () => {
  const advisor = await Advisor.create("kcd", { target: 5000 });
  for (const flag of ["quick", "exact"]) {
    const args = `keep 125 --turn 900 --scores 1000,1900 --rules kcd --set target=5000 --${flag}`;
    const advice = await advisor.keep([1, 2, 5], { turn: 900, scores: [1000, 1900], [flag]: true });
    expect(advice.exact).toBe(flag === "exact");
    expectSame(advice, JSON.parse(setaside([...args.split(" "), "--json"])), flag);
  }
});

const GAMES: [string, Package.RuleKeys, number][] = [
  ["boxed", { target: 2000 }, 2],
  ["high-stakes", { target: 1500, farkle_penalty: 0 }, 2],
  ["kcd", { target: 1500, first_dice: "weighted,devils-head", second_badge: "tin-fortune" }, 2],
  ["core", { target: 1000 }, 3],
  ["par-chips", { chips: 5 }, 3],
  ["thirty", { lives: 8 }, 3],
  ["midnight", {}, 3],
  ["threes", {}, 2],
  ["core", { target: 1500, most_rolls: 3, bank_within: 3 }, 2],
];

for (const [rules, keys, players] of GAMES) {
  test(`a whole game of ${rules} ${JSON.stringify(keys)} ends as it does on the command line`, async () => {
    const [advisor, random] = [await Advisor.create(rules, keys), seeded(20260101)];
    const names = ["Ann", "Bob", "Cy"].slice(0, players);
    const lines: string[] = [];
    let position = advisor.start(players);
    while (position.awaits !== "nothing") {
      let move: string;
      if (["roll", "hit"].includes(position.awaits)) move = advisor.roll(position, random);
      else {
        move = await advisor.playAs(position.mover === 0 ? "optimal" : "points", position);
        const options = (await advisor.advise(position)).options.map((option) => option.line);
        expect(position.mover === 0 ? options.slice(0, 1) : options).toContain(move);
        expect(advisor.moves(position)).toContain(move);
      }
      const roller = names[position.mover];
      lines.push(`${roller}: ${move}`);
      position = JSON.parse(JSON.stringify(advisor.play(position, move)));
    }
    expect(advisor.moves(position)).toEqual([]);
    expect(() => advisor.play(position, "123456")).toThrow("the game is over");

    const sets = Object.entries(keys).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
    const typed = lines.map((line) => `${line.split(": ")[1]}\n`).join("");
    const steps = setaside(["play", `--names=${names}`, "--rules", rules, ...sets, "--json"], typed)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(steps.flatMap((step) => step.error ?? [])).toEqual([]);
    expect(lines.map((line) => line.split(":")[0])).toEqual(
      steps.slice(0, -1).map((step) => step.mover),
    );
    const end = steps.at(-1);
    expect(position.winners.map((player) => names[player])).toEqual(end.winners);
    expect(position.scores).toEqual(end.players.map(({ score }: { score: number }) => score));
  });
}

test("a position shows all that a game must, and what its last move caused", async () => {
  const advisor = await Advisor.create("boxed", { high_stakes: "piggyback" });
  const offered = advisor.play(advisor.play(advisor.start(), "555234"), "bank 555");
  expect(offered).toMatchObject({ mover: 1, scores: [500, 0], dice: 3, offer_points: 500 });
  expect(advisor.play(advisor.start(), "223346").events).toEqual(["farkle", "turn_ended"]);
  const idle = await Advisor.create("boxed", { high_stakes: "piggyback", floor: -1000 });
  expect(idle.moves(offered)).toEqual(["fresh", "take"]);

  const par = await Advisor.create("par");
  const rolled = par.play(par.start(), "66655");
  expect([par.play(rolled, "keep 66").kept, par.play(rolled, "bank 55666").hit]).toEqual([
    [6, 6],
    4,
  ]);
  expect(await par.keep("652", { kept: [6, 6] })).toEqual(await par.keep("652", { kept: "66" }));
});

test("loaded dice are rolled by their weights", async () => {
  const advisor = await Advisor.create("kcd", { first_dice: "10/1/1/1/1/1" });
  const [start, random] = [advisor.start(), seeded(20260102)];
  const rolls = Array.from({ length: 1500 }, () => advisor.roll(start, random));
  const ones = (slot: number) => rolls.filter((roll) => roll[slot] === "1").length / rolls.length;
  expect(ones(0)).toBeCloseTo(10 / 15, 1);
  expect(ones(5)).toBeCloseTo(1 / 6, 1);
});

test("tables pass to and from the command line", async () => {
  const stop = () => {
    throw new Error("stopped");
  };
  const flags = ["--rules", "boxed", "--set", "target=2000", "--json"];
  const solver = await Advisor.create(SHORT);
  writeFileSync(at("ours.table"), await solver.table());
  expect(JSON.parse(setaside(["tables", "verify", at("ours.table"), "--json"])).holds).toBe(true);

  const theirs = readFileSync(JSON.parse(setaside(["solve", ...flags])).file);
  const advisor = await Advisor.create("boxed", { target: 2000 }, { onProgress: stop });
  await expect(advisor.odds({ scores: [0, 0] })).rejects.toThrow("stopped");
  expect(() => advisor.addTable(theirs.subarray(0, -9))).toThrow("damaged: it is cut short");
  expect(() => advisor.addTable(theirs.map((byte, at) => byte ^ Number(at === 5000)))).toThrow(
    "is corrupt",
  );
  expect(() => advisor.addTable(new ArrayBuffer(99))).toThrow("not a Setaside table");
  const other = await Advisor.create("boxed");
  expect(() => other.addTable(theirs)).toThrow("a table for boxed with target=2000, not for boxed");
  // It would stop any solve, so this answer is from the file.
  advisor.addTable(theirs);
  const printed = JSON.parse(setaside(["odds", "--scores=0,0", ...flags]));
  expectSame((await advisor.odds({ scores: [0, 0] })).chances, printed.chances, "odds");
});

test("wrong input is refused, and all goes on working", async () => {
  const advisor = await Advisor.create(SHORT);
  const rolled = advisor.play(advisor.start(), "123446");
  const wrong = (value: unknown) => value as never;
  const calls: [() => unknown, string][] = [
    [() => Advisor.create("boxd"), 'did you mean "boxed"?'],
    [() => Advisor.create("boxed", { targte: 1 }), 'did you mean "target"?'],
    [() => Advisor.create("boxed", { target: wrong(null) }), "target"],
    [() => Advisor.create(wrong(7)), "must be a string"],
    [() => Advisor.create("boxed", {}, wrong({ fast: true })), "unknown option `fast`"],
    [() => advisor.keep("125", wrong({ trun: 900 })), "unknown keyword `trun`"],
    [
      () => advisor.keep("125", { turn: wrong("900") }),
      'turn: got string "900", expected a whole number',
    ],
    [() => advisor.keep("125", { turn: Number.NaN }), "turn: NaN"],
    [() => Advisor.create("core", { combinations: wrong(new Map()) }), "[object Map]"],
    [() => advisor.keep("125", { turn: 2 ** 40 }), "turn is out of range"],
    [() => advisor.keep("125"), "(turn)"],
    [() => advisor.keep([12, 5]), "array of faces"],
    [() => advisor.keep(wrong(undefined)), "array of faces"],
    [() => advisor.odds(wrong([0, 0])), "expected an object"],
    [() => advisor.odds({ exact: true, quick: true }), "cannot be used together"],
    [() => advisor.start(99), "not 99"],
    [() => advisor.start(2.5), "not a number of players"],
    [() => advisor.play(rolled, "pass"), "`pass` is not a move"],
    [() => advisor.play(rolled, "keep 5"), "123446"],
    [() => advisor.play(wrong({}), "keep 1"), "expected a position"],
    [() => advisor.play({ ...rolled, state: "?" }, "keep 1"), "not a position"],
    [() => advisor.roll(rolled), "no dice are to be rolled"],
    [() => advisor.roll(advisor.start(), () => 1), "from 0 up to 1"],
    [() => advisor.playAs("clever", rolled), 'not "clever"'],
    [() => advisor.addTable(wrong("short.table")), "must be bytes"],
    [async () => (await Advisor.create("kcd")).moves(rolled), "other rules"],
  ];
  for (const [call, why] of calls) await expect((async () => call())()).rejects.toThrow(why);
  expect(advisor.play(rolled, "keep 1")).toMatchObject({ mover: 0, dice: 5, turn_total: 100 });
});

test("the manual's examples print what they say", () => {
  const manual = ["docs/javascript.md", "README.md"]
    .map((page) => readFileSync(repository(page)))
    .join();
  const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map((match) => String(match[1]));
  expect(examples.length).toBeGreaterThan(0);
  for (const example of examples) {
    writeFileSync(at("example.js"), example);
    const said = [...example.matchAll(/^console\.log.*; \/\/ (.*)/gm)].map((match) => match[1]);
    expect(node("example.js").trim().split("\n")).toEqual(said);
  }
});

test("the types are precise, and need neither the DOM's nor Node's", () => {
  writeFileSync(
    at("consumer.ts"),
    `import { Advisor, type Position } from "setaside";
    const advisor = await Advisor.create("boxed", { target: 5000 }, { quick: true });
    const [best] = (await advisor.keep([1, 2, 5], { turn: 900, scores: [0, 0] })).options;
    const position: Position = advisor.play(advisor.start(), best.line);
    export const read: [number[] | undefined, number[] | undefined, number, number[] | null] =
      [best.keep, best.slots, best.value, position.roll];
    // @ts-expect-error
    await advisor.odds({ trun: 900 });
    // @ts-expect-error
    best.action === "pass";
    // @ts-expect-error
    position.awaits === "dice";`,
  );
  const flags = "--strict --noEmit --module nodenext --target es2022 --lib es2022".split(" ");
  expect(node(repository("web/node_modules/typescript/bin/tsc"), ...flags, "consumer.ts")).toBe("");
  for (const file of ["package/index.d.ts", "engine/generated/engine.d.ts"]) {
    const types = readFileSync(at(`node_modules/setaside/${file}`), "utf8");
    expect(types.replace(/\/\*.*?\*\//gs, "")).not.toMatch(/\bany\b/);
  }
  expect(readFileSync(at("node_modules/setaside/licenses.txt"), "utf8")).toContain("serde_json");
});

test("it runs in a browser, plain and bundled into a worker", async ({ page }) => {
  const ask = `(await (await Advisor.create("boxed", { target: 2000 })).odds({ scores: [0, 0] })).chances`;
  writeFileSync(
    at("worker.js"),
    `import { Advisor } from "setaside"; (async () => postMessage(${ask}))();`,
  );
  const rolldownOptions = { input: at("worker.js"), output: { entryFileNames: "worker.js" } };
  await build({ root: folder, configFile: false, logLevel: "error", build: { rolldownOptions } });
  writeFileSync(at("index.html"), "<!doctype html>");
  await page.context().route("**/installed/**", (route) => {
    return route.fulfill({ path: at(String(route.request().url().split("/installed/")[1])) });
  });
  await page.goto("installed/index.html");
  const plain = await page.evaluate(
    `import("./node_modules/setaside/package/index.js").then(async ({ Advisor }) => ${ask})`,
  );
  const bundled = await page.evaluate(
    `new Promise((done) => { new Worker("dist/worker.js", { type: "module" }).onmessage = (sent) => done(sent.data); })`,
  );
  const { chances } = await (await Advisor.create(SHORT)).odds({ scores: [0, 0] });
  expect([plain, bundled]).toEqual([chances, chances]);
});
