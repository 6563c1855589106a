import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/chromium.js";

// Served from a folder, as GitHub Pages would.
const [PORT, FOLDER] = [process.env.PORT ?? 4183, "/some/folder/"];
const address = `http://localhost:${PORT}${FOLDER}`;

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  fullyParallel: true,
  reporter: "list",
  use: {
    baseURL: address,
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
    actionTimeout: 30_000,
    serviceWorkers: "block",
    launchOptions: { executablePath: findChromium() },
  },
  webServer: {
    command: `vite preview --port ${PORT} --strictPort --base ${FOLDER}`,
    url: address,
    // Vite must be given the time to release its lock, or the next run is refused.
    gracefulShutdown: { signal: "SIGTERM", timeout: 5000 },
  },
  projects: [
    { name: "tests", testMatch: "*.test.ts" },
    { name: "bench", testMatch: "bench.ts", workers: 1 },
    { name: "pictures", testMatch: "pictures.ts" },
  ],
});
