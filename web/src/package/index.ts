// The JavaScript package. It checks what JSON could not carry, and leaves the rest to the engine.

import type {
  AdviceJson,
  GamePosition,
  Facts as Given,
  OptionJson,
} from "../engine/generated/engine.js";
import init, { PackageEngine } from "../engine/generated/engine.js";
import { base64 } from "./bytes.js";

export type { AdviceJson as Advice, OptionJson as Option };

/** The facts of a position, named as the flags of `keep` and `odds` are. */
export type Facts = { [Name in keyof Omit<Given, "kept">]: Readonly<Given[Name]> } & {
  kept?: Roll;
};

/** A moment in a game, as plain data. */
export type Position = Readonly<GamePosition>;

/** Dice as they are typed, such as "125" or "1.4.J5", or their faces. */
export type Roll = string | readonly number[];

/** Changes to rules, by the keys of a rule file. */
export type RuleKeys = Readonly<Record<string, RuleValue | undefined>>;
export type RuleValue = number | boolean | string | readonly RuleValue[] | Record<string, number>;

/** At most one of these, as the flags of the same names. */
export interface Exactness {
  /** Solve the exact table, however long that takes. */
  exact?: boolean;
  /** Farkle: estimate from a quick table, unless the exact one is held. */
  quick?: boolean;
  /** Three or more players: estimate, even if a table for them is held. */
  estimate?: boolean;
}

export interface Why {
  /** Explain the choice, as `--why` does. */
  why?: boolean;
}

/** Its `Exactness` is for the calls that give none of their own. */
export interface Settings extends Exactness {
  /** Hears the share of a solve that is done, from 0 to 1. Throw to stop the solve. */
  onProgress?: (done: number) => void;
}

let loading: Promise<unknown> | undefined;

function load(): Promise<unknown> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return init({ module_or_path: bytes });
}

/** Advice, legal moves and opponents under one set of rules. It holds the tables that it solves. */
export class Advisor {
  readonly #engine: PackageEngine;
  readonly #exactness: string;
  readonly #onProgress: Settings["onProgress"];

  private constructor(rules: string, keys: RuleKeys, settings: Settings) {
    const { onProgress, ...flags } = object(settings);
    if (onProgress !== undefined && typeof onProgress !== "function")
      throw new TypeError("onProgress must be a function");
    this.#onProgress = onProgress;
    this.#exactness = exactness(flags, "");
    this.#engine = new PackageEngine(text(rules, "the rules"), json(keys));
  }

  /** `rules` is a preset's name or the text of a rule file. Nothing is solved until it is needed. */
  static async create(
    rules = "standard",
    keys: RuleKeys = {},
    settings: Settings = {},
  ): Promise<Advisor> {
    loading ??= load();
    await loading;
    // The tables of advisors that are no longer used can be freed only between tasks.
    await new Promise((resume) => setTimeout(resume));
    return new Advisor(rules, keys, settings);
  }

  /** Every choice after a roll, best first, as `setaside keep --json` prints them. */
  async keep(roll: Roll, facts: Facts & Exactness & Why = {}): Promise<AdviceJson> {
    return this.#ask(typed(roll), facts);
  }

  /** What a turn is worth as it starts, as `setaside odds --json` prints it. */
  async odds(facts: Facts & Exactness & Why = {}): Promise<AdviceJson> {
    return this.#ask(undefined, facts);
  }

  /** The start of a game. A lone player plays for points, and that game never ends. */
  start(players = 2): Position {
    return JSON.parse(this.#engine.start(count(players)));
  }

  /** Every choice that the mover has, or every roll that can come. */
  moves(position: Position): string[] {
    return position?.outcome ? [] : this.#engine.moves(state(position));
  }

  /** The position after a move, such as "bank 15", or after a roll. `position` is not changed. */
  play(position: Position, move: string | Roll): Position {
    return JSON.parse(this.#engine.play(state(position), typed(move)));
  }

  /** Rolls the dice that are due, loaded or not, and gives them for `play`. */
  roll(position: Position, random: () => number = Math.random): string {
    const from = state(position);
    const fractions = Float64Array.from({ length: position.dice ?? 0 }, () => random());
    if (!fractions.every((fraction) => fraction >= 0 && fraction < 1))
      throw new RangeError("random must give numbers from 0 up to 1, as Math.random does");
    return this.#engine.roll(from, fractions);
  }

  /** `keep` for the roll on the table, or `odds` as a turn starts. */
  async advise(position: Position, flags: Exactness = {}): Promise<AdviceJson> {
    const how = exactness(flags, this.#exactness);
    return JSON.parse(this.#solving((report) => this.#engine.advise(state(position), how, report)));
  }

  /** The move that a strategy of `setaside simulate` makes, such as "optimal" or "bank-at:350". */
  async playAs(strategy: string, position: Position, flags: Exactness = {}): Promise<string> {
    const [name, how] = [text(strategy, "a strategy"), exactness(flags, this.#exactness)];
    return this.#solving((report) => this.#engine.playAs(state(position), name, how, report));
  }

  /** The bytes of a table file, by default the exact one for two. It is solved if it is not held. */
  async table(which: { players?: number; quick?: boolean } = {}): Promise<Uint8Array<ArrayBuffer>> {
    const { players = 2, quick, ...others } = object(which);
    refuseAny(others, "players or quick");
    const isQuick = exactness({ quick }, this.#exactness) === "quick";
    const bytes = this.#solving((report) => this.#engine.table(count(players), isQuick, report));
    // They are copied out of the engine, into a buffer of their own.
    return bytes as Uint8Array<ArrayBuffer>;
  }

  /** Holds a table file from `table` or from `setaside solve`, unless it is damaged or foreign. */
  addTable(bytes: Uint8Array | ArrayBuffer): void {
    const file = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
    if (!ArrayBuffer.isView(file)) throw new TypeError("a table must be bytes");
    this.#engine.addTable(new Uint8Array(file.buffer, file.byteOffset, file.byteLength));
  }

  #ask(roll: string | undefined, given: Facts & Exactness & Why): AdviceJson {
    const { exact, quick, estimate, kept, why = false, ...others } = object(given);
    if (typeof why !== "boolean") throw new TypeError("why must be true or false");
    const facts = {
      ...others,
      kept: kept === undefined || kept === null ? undefined : typed(kept),
    };
    const how = exactness({ exact, quick, estimate }, this.#exactness);
    const said = json(facts);
    return JSON.parse(this.#solving((report) => this.#engine.ask(roll, said, why, how, report)));
  }

  /** The engine only stops when `onProgress` throws, so the error itself is passed on here. */
  #solving<T>(work: (report: (done: number) => void) => T): T {
    const thrown: unknown[] = [];
    const report = (done: number) => {
      try {
        this.#onProgress?.(done);
      } catch (cause) {
        thrown.push(cause);
        throw cause;
      }
    };
    try {
      const result = work(report);
      if (thrown.length === 0) return result;
    } catch (cause) {
      thrown.push(cause);
    }
    throw thrown[0];
  }
}

/** The one flag that is set. `usual` applies if none is, unless it is turned off. */
function exactness(flags: Exactness, usual: string): string {
  const { exact, quick, estimate, ...others } = object(flags);
  refuseAny(others, "exact, quick or estimate");
  const given = Object.entries({ exact, quick, estimate }).filter(([, is]) => is !== undefined);
  for (const [name, is] of given)
    if (typeof is !== "boolean") throw new TypeError(`${name} must be true or false`);
  const set = given.filter(([, is]) => is).map(([name]) => name);
  if (set.length > 1) throw new TypeError(`${set.join(" and ")} cannot be used together`);
  return set[0] ?? (given.some(([name]) => name === usual) ? "" : usual);
}

function refuseAny(others: object, expected: string): void {
  const [name] = Object.keys(others);
  if (name !== undefined) throw new TypeError(`unknown option \`${name}\`, expected ${expected}`);
}

function object<T extends object>(value: T): T {
  if (Object.prototype.toString.call(value) === "[object Object]") return value;
  throw new TypeError(`expected an object of names and values, not ${String(value)}`);
}

/** JSON would drop a function, empty a Map or a Set, and make NaN a null, which reads as "not given". */
function json(entries: object): string {
  let name = "";
  return JSON.stringify(object(entries), (key, value) => {
    if (!/^\d+$/.test(key)) name = key;
    const isLost =
      typeof value === "number"
        ? !Number.isFinite(value)
        : [Function, Map, Set].some((kind) => value instanceof kind);
    if (isLost) throw new TypeError(`${name}: ${value} is not a value`);
    return value;
  });
}

function text(value: string, what: string): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string`);
  return value;
}

function count(players: number): number {
  const shown = typeof players === "string" ? `"${players}"` : players;
  if (players >>> 0 !== players) throw new TypeError(`${shown} is not a number of players`);
  return players;
}

function typed(roll: Roll): string {
  if (typeof roll === "string") return roll;
  // Joined, [12, 5] would pass for three dice.
  if (Array.isArray(roll) && Array.from(roll).every((face) => /^\d$/.test(String(face))))
    return roll.join("");
  throw new TypeError(`expected a string or an array of faces, not ${String(roll)}`);
}

function state(position: Position): string {
  if (typeof position?.state === "string") return position.state;
  throw new TypeError("expected a position that `start` or `play` gave");
}
