import { render } from "preact";
import { App } from "./App";
import { dropSecondTaps } from "./base/taps";
import { watchForUpdates } from "./base/updates";
import { start } from "./state/start";
import "./styles/index.css";

watchForUpdates();
start();
dropSecondTaps();
render(<App />, document.getElementById("app") ?? document.body);
