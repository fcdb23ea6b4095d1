/** @file One view of the notebook's widget. See optprec_ui/hosts/notebook/widget.py. */

import { div } from "../../figures/dom.js";
import { confineShortcuts } from "../../figures/keys.js";
import { usePlotly } from "../../figures/plot.js";
import { followTextColour } from "../../figures/theme.js";
import { Autosave } from "../../session/keeping.js";
import { Line } from "../../session/line.js";
import { Shell } from "../../session/shell.js";

const THEME_MILLISECONDS = 300;

/**
 * @param {any} model anywidget's.
 * @param {HTMLElement} output
 * @param {unknown} library plotly.js
 * @returns {() => void} Takes it down.
 */
export function mount(model, output, library) {
  const leaving = new AbortController();
  const root = div("op-widget");
  // JupyterLab leaves a key alone only if the element in focus itself says so. "dd" deletes a cell.
  root.addEventListener("focusin", ({ target }) =>
    /** @type {Element} */ (target).setAttribute("data-lm-suppress-shortcuts", "true"),
  );
  output.append(root);
  usePlotly(library);
  confineShortcuts(root);
  const line = new Line();
  const shell = new Shell(root, line, leaving.signal, new Autosave());
  const lookAtTheme = followTextColour(root, () => {
    // Styles inside a shadow DOM do not see the page's own mark.
    output.dataset.opTheme = document.documentElement.dataset.opTheme;
    shell.view.draw();
  });
  // A notebook may draw an output outside the page, and changes its theme while that is hidden.
  const watcher = setInterval(lookAtTheme, THEME_MILLISECONDS);

  let own = "";
  const connect = () =>
    line.connect((request) => {
      own = request.client;
      model.send(request);
    });
  const again = () => {
    shell.absent(null);
    connect();
  };
  /** @param {{client?: string, changed?: true, failed?: string, reply?: import("../../session/contract").Reply}} news */
  const hear = ({ client, changed, failed, reply }) => {
    if (client !== own) return changed && line.post({ type: "look" });
    if (failed) shell.absent({ text: `Python failed (${failed}).`, action: ["Try again", again] });
    else if (reply) shell.receive(reply);
  };
  model.on("msg:custom", hear);
  connect();
  return () => {
    model.off("msg:custom", hear);
    clearInterval(watcher);
    leaving.abort();
  };
}
