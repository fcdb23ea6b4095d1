/** @file One view of the notebook's widget. See optprec_ui/notebook/widget.py. */

import { Line } from "../hosting/line.js";
import { Shell } from "../hosting/shell.js";
import { element } from "../plot/dom.js";
import { confineShortcuts } from "../plot/keys.js";
import { usePlotly } from "../plot/plot.js";
import { followTextColour } from "../plot/theme.js";

/**
 * @param {any} model anywidget's.
 * @param {HTMLElement} output
 * @param {unknown} library plotly.js
 * @returns {() => void} Takes it down.
 */
export function mount(model, output, library) {
  const leaving = new AbortController();
  // JupyterLab is to leave keys that are pressed in here alone.
  const root = element("div", { class: "op-widget", "data-lm-suppress-shortcuts": "true" });
  output.append(root);
  usePlotly(library);
  confineShortcuts(root);
  const line = new Line();
  const shell = new Shell(root, line, leaving.signal);
  const lookAtTheme = followTextColour(root, () => shell.view.draw());
  // A notebook may draw an output before it puts it in the page.
  const placed = new ResizeObserver(lookAtTheme);
  placed.observe(root);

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
  /** @param {{client?: string, changed?: true, failed?: string, reply?: import("../bridge/contract").Reply}} news */
  const hear = ({ client, changed, failed, reply }) => {
    if (client !== own) return changed && line.post({ type: "look" });
    if (failed) shell.absent({ text: `Python failed (${failed}).`, action: ["Try again", again] });
    else if (reply) shell.receive(reply);
  };
  model.on("msg:custom", hear);
  connect();
  return () => {
    model.off("msg:custom", hear);
    placed.disconnect();
    leaving.abort();
  };
}
