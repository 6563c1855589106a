import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { pageLicenses } from "./scripts/licenses.js";

export default defineConfig({
  // Relative addresses let the site work from any folder of any host.
  base: "./",
  // The oldest browsers that docs/page.md names.
  build: { target: ["chrome111", "firefox121", "safari16.4", "ios16.4"] },
  worker: { format: "es" },
  plugins: [
    {
      name: "licenses",
      generateBundle() {
        // The mark tells a browser that the text is UTF-8, whatever the host says.
        this.emitFile({
          type: "asset",
          fileName: "licenses.txt",
          source: `\ufeff${pageLicenses()}\n`,
        });
      },
    },
    VitePWA({
      registerType: "prompt",
      injectRegister: false,
      workbox: {
        globPatterns: ["**/*.{html,js,css,wasm,svg,txt}"],
        maximumFileSizeToCacheInBytes: 8_000_000,
        clientsClaim: true,
      },
      manifest: {
        name: "Setaside",
        short_name: "Setaside",
        description:
          "What to keep and when to bank, in Farkle, Par, Thirty, Midnight and Threes, under your own rules.",
        theme_color: "#14503c",
        background_color: "#f6f2e8",
        icons: [
          { src: "icon-192.png", sizes: "192x192", type: "image/png" },
          { src: "icon-512.png", sizes: "512x512", type: "image/png" },
          { src: "icon-512.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
        ],
      },
    }),
  ],
});
