/** @file Keeps a view mounted in Streamlit's page while its data changes. See optprec_ui/hosts/streamlit/component.py. */

import { div, element, loading } from "../../figures/dom.js";
import { offerHelp } from "../../figures/help.js";
import { followTextColour } from "../../figures/theme.js";
import { unpack } from "../../figures/timeline.js";
import { Mailbox } from "../../session/mailbox.js";
import { store, stored } from "../../session/storage.js";
import "./anchor.js";

/** @typedef {{parentElement: HTMLElement, data: any, setStateValue: (name: string, value: unknown) => void}} Component */

const REMINDER_MILLISECONDS = 2000;

/** @type {WeakMap<HTMLElement, Host>} */
const hosts = new WeakMap();
/** @type {Promise<unknown> | undefined} */
let loaded;

/**
 * Streamlit sends no lifetime with a component's files, so a script tag would fetch plotly.js on
 * every reload. The folder's name changes with its files, so any cached copy is the right one.
 * @param {string} folder
 */
async function loadPlotly(folder) {
  const address = `${folder}/plotly.min.js`;
  let response = await fetch(address, { cache: "force-cache" });
  if (!response.ok) response = await fetch(address, { cache: "reload" });
  const src = URL.createObjectURL(await response.blob());
  await loading(element("script", { src }));
  URL.revokeObjectURL(src);
}

class Host {
  /** @param {Component} component */
  constructor({ parentElement, data }) {
    this.root = div("op-root");
    parentElement.append(this.root);
    this.leaving = new AbortController();
    offerHelp(this.root, this.leaving.signal);
    this.lookAtTheme = followTextColour(this.root, async () => (await this.view).draw());
    const name = `unsent-${data.key}`;
    this.mailbox = new Mailbox(
      JSON.parse(stored(name) ?? "null"),
      (unsent) => store(name, unsent && JSON.stringify(unsent)) || store(name, null),
    );
    const reminder = setInterval(() => this.mailbox.remind(), REMINDER_MILLISECONDS);
    this.leaving.signal.addEventListener("abort", () => clearInterval(reminder));
    this.version = "";
    /** @type {any} */
    this.payload = null;
    this.view = this.#start(data);
  }

  /** @param {any} data */
  async #start(data) {
    const { app, plotly, sheets } = data.assets;
    // Not sent with the page, since Streamlit would send them again in every run.
    const link = (/** @type {string} */ name) =>
      loading(element("link", { rel: "stylesheet", href: `${app}/${name}` }));
    loaded ??= Promise.all([loadPlotly(plotly), ...sheets.map(link)]);
    const [module] = await Promise.all([import(`../../${data.view}.js`), loaded]);
    /** @type {import("../../views/view.js").View} */
    const view = new module.default(this.root, this.mailbox, this.leaving.signal);
    this.lookAtTheme();
    return view;
  }

  /** @param {Component} component */
  async update({ data, setStateValue }) {
    const view = await this.view;
    this.mailbox.acknowledge(data, setStateValue);
    const fresh = data.version !== this.version;
    if (fresh && !("payload" in data)) {
      this.mailbox.post({ type: "resend" });
      return;
    }
    if (fresh) [this.version, this.payload] = [data.version, unpack(data.payload)];
    view.update(this.payload, { ...data.live, session: data.session }, fresh);
  }
}

/** @param {Component} component */
export function update(component) {
  const host = hosts.get(component.parentElement) ?? new Host(component);
  hosts.set(component.parentElement, host);
  host.update(component);
}

/** @param {Component} component */
export function release({ parentElement }) {
  if (parentElement.isConnected) return;
  hosts.get(parentElement)?.leaving.abort();
  hosts.delete(parentElement);
}
