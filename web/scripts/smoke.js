// Plays a little on the built page in Firefox and WebKit, through their WebDriver servers.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { preview } from "vite";
import { web } from "./shell.js";

const PORT = Number(process.env.PORT ?? 4183);
const DRIVER_PORT = PORT + 1000;
const PAGE = `http://localhost:${PORT}/`;

/** @type {(prefs: object) => object} */
const firefox = (prefs) => ({ "moz:firefoxOptions": { args: ["-headless"], prefs } });

const BROWSERS = [
  { name: "Firefox", driver: "geckodriver", options: firefox({}), saves: true },
  {
    name: "Firefox with site data blocked",
    driver: "geckodriver",
    options: firefox({ "network.cookie.cookieBehavior": 2 }),
    saves: false,
  },
  { name: "WebKit", driver: "WebKitWebDriver", options: {}, saves: true },
];

/** @type {(path: string, body?: object, method?: string) => Promise<any>} */
async function command(path, body, method = body ? "POST" : "GET") {
  const address = `http://127.0.0.1:${DRIVER_PORT}/${path}`;
  const headers = { "content-type": "application/json" };
  const response = await fetch(address, { method, headers, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message} ${JSON.stringify(body)}`);
  return value;
}

/** @type {(session: string, saves: boolean) => Promise<void>} */
async function play(session, saves) {
  /** Waits for an element. @type {(xpath: string) => Promise<string>} */
  const find = async (value) =>
    Object.values(await command(`${session}/element`, { using: "xpath", value }))[0];
  /** @type {(...names: string[]) => Promise<void>} */
  const press = async (...names) => {
    for (const name of names) {
      const button = await find(`//button[not(@disabled)][.="${name}" or @aria-label="${name}"]`);
      await command(`${session}/element/${button}/click`, {});
      // Any sooner, and the next press could be taken for half of a double tap.
      await sleep(600);
    }
  };
  const query = new URLSearchParams({ rules: 'extends="boxed"\ntarget=2000', name: "Short" });
  await command(`${session}/url`, { url: `${PAGE}#/rules/shared?${query}` });
  await press("Save and use these rules");
  await find('//*[contains(@class, "line")][contains(., "Tap the")]');
  await command(`${session}/url`, { url: `${PAGE}#/game/new` });
  await press("Start the game", "By its total", "6", "0", "0", "Bank", "By its dice", ..."555123");
  await find('//*[@data-answer="exact"][contains(., "% to win")]');
  if (saves) await command(`${session}/refresh`, {});
  else await find('//*[.="Not saved"]');
  assert.equal(
    await command(`${session}/element/${await find('//*[@class="score"]')}/text`),
    "600",
  );
}

const server = await preview({ root: web, preview: { port: PORT, strictPort: true } });
for (const { name, driver, options, saves } of BROWSERS) {
  const running = spawn(driver, [`--port=${DRIVER_PORT}`], { stdio: "ignore" });
  try {
    await once(running, "spawn");
    for (let tries = 0; tries < 50 && !(await command("status").catch(() => false)); tries++)
      await sleep(200);
    const alwaysMatch = { ...options, timeouts: { implicit: 60_000 } };
    const { sessionId, capabilities } = await command("session", { capabilities: { alwaysMatch } });
    const session = `session/${sessionId}`;
    await play(session, saves).finally(() => command(session, undefined, "DELETE"));
    console.log(`${name} (${capabilities.browserVersion}) passed.`);
  } catch (cause) {
    console.error(`${name} failed. ${cause}`);
    process.exitCode = 1;
  }
  if (running.kill()) await once(running, "exit");
}
await server.close();
