// The explorer is one loop. An action (actions/) changes the state (state.js), and
// the whole page (views/) is drawn from it again. Nothing else changes what is shown,
// so no two parts of the page can disagree.

import { dropSecondClicks, press } from "./actions/gestures.js";
import { arrive, load } from "./actions/history.js";
import { resume } from "./actions/play.js";
import { stopUnwantedBy, watchTables } from "./answers.js";
import { patch } from "./markup.js";
import { state, update, watch } from "./state.js";
import { canGainTables, onNewVersion } from "./transport.js";
import { page, title } from "./views/page.js";

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
load();
let drawnView = state.place.view;

function draw() {
  const focused = document.activeElement;
  document.title = title();
  stopUnwantedBy(() => patch(root, page()));
  if (drawnView !== state.place.view) scrollTo(0, 0);
  drawnView = state.place.view;
  // The keyboard must not be sent back to the top when its button goes.
  if (focused && !focused.isConnected) root.querySelector("main")?.focus({ preventScroll: true });
}

watch(draw);
watch(resume);
dropSecondClicks();
addEventListener("keydown", press);
addEventListener("popstate", arrive);
onNewVersion(() => update({ offersVersion: true }));
if (canGainTables) watchTables();
draw();
