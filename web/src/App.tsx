import { Fragment } from "preact";
import { route } from "./base/route";
import { reload } from "./base/updates";
import { fault } from "./engine/module";
import { Notices } from "./parts/Notices";
import { Page } from "./parts/Page";
import { Tabs } from "./parts/Tabs";
import { AdviceScreen } from "./screens/advice/AdviceScreen";
import { BackupScreen } from "./screens/BackupScreen";
import { DrillScreen } from "./screens/DrillScreen";
import { GamesScreen } from "./screens/GamesScreen";
import { NewGameScreen, ResumeGame } from "./screens/NewGameScreen";
import { PlayScreen } from "./screens/play/PlayScreen";
import { ProgressScreen } from "./screens/review/ProgressScreen";
import { ReviewScreen } from "./screens/review/ReviewScreen";
import { CardScreen } from "./screens/rules/CardScreen";
import { EditorScreen } from "./screens/rules/EditorScreen";
import { RulesScreen } from "./screens/rules/RulesScreen";
import { SharedScreen } from "./screens/rules/SharedScreen";
import { TavernScreen } from "./screens/tavern/TavernScreen";
import { restorations } from "./state/start";

function Screen() {
  const { screen, id, query } = route.value;
  if (screen === "games") return id === "backup" ? <BackupScreen /> : <GamesScreen />;
  if (fault.value) {
    return (
      <Page title="Setaside cannot start">
        <p role="alert">{fault.value}</p>
        <p>
          Your <a href="#/games">past games</a> are safe, and you can still save them as files.
        </p>
        <button type="button" onClick={reload}>
          Try again
        </button>
      </Page>
    );
  }
  switch (screen) {
    case "game":
    case "practice":
      if (id === "drill") return <DrillScreen />;
      if (id === "new") return <NewGameScreen isPractice={screen === "practice"} />;
      return id ? <PlayScreen id={id} /> : <ResumeGame isPractice={screen === "practice"} />;
    case "review":
      return id === "progress" ? <ProgressScreen /> : <ReviewScreen id={id} />;
    case "rules":
      if (id === "tavern") return <TavernScreen />;
      if (id === "edit") return <EditorScreen />;
      if (id === "card") return <CardScreen />;
      return id === "shared" ? <SharedScreen query={query} /> : <RulesScreen />;
    default:
      return <AdviceScreen />;
  }
}

export function App() {
  const { screen, id, query } = route.value;
  return (
    <>
      <Notices />
      <Fragment key={`${screen}/${id}?${query}#${restorations.value}`}>
        <Screen />
      </Fragment>
      <Tabs />
    </>
  );
}
