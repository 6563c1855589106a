import { registerSW } from "virtual:pwa-register";
import { render } from "preact";
import { App } from "./App";
import { notify } from "./base/notices";
import { inOrder } from "./base/queue";
import { dropSecondTaps } from "./base/taps";
import { restoreRules } from "./state/rules";
import { restoreSettings } from "./storage/settings";
import "./styles/index.css";

// Taps are queued behind this, so those made while the page starts all count.
inOrder(async () => {
  await restoreSettings();
  await restoreRules();
});

dropSecondTaps();
render(<App />, document.getElementById("app") ?? document.body);

const update = registerSW({
  onNeedRefresh: () =>
    notify("A new version of Setaside is ready.", {
      label: "Reload",
      act: () => inOrder(update),
    }),
});
