// The settings and the chapters.

import "./chapters.js";
import { part } from "../../preview/dom.js";
import { attempt } from "../dialogs.js";
import { show, shown } from "../text/writing.js";
import { page, showSettings } from "./form.js";

// Pressed again, the button goes back to the text.
let lastText = "";
part("show-settings").ariaPressed = "false";
part("show-settings").onclick = () =>
  attempt(() => (page.checkVisibility() && lastText ? show(lastText) : showSettings()));
addEventListener("text-shown", () => {
  lastText = shown?.name ?? lastText;
  part("show-settings").ariaPressed = String(page.isConnected);
});
