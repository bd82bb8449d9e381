import { connectControls } from "./controls.js";
import { act, byId } from "./dom.js";
import { restore } from "./game.js";
import { connectPaste } from "./paste.js";
import { connectPuzzles } from "./puzzles.js";
import { connectSetup, showEditor } from "./setup.js";

connectControls();
connectSetup();
connectPaste();
addEventListener("popstate", () => {
  showEditor(false);
  act(restore);
});
act(restore);
act(connectPuzzles);
// So that the keys work at once, with no ring drawn for those who never use them.
byId("board").focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible: false }));
