// Evaluated in the page by page.py: one expression, whose functions each return milliseconds.
(() => {
  const frame = () => new Promise(requestAnimationFrame);
  const graphs = () => [...document.querySelectorAll(".js-plotly-plot")];
  /** @param {string} name */
  const button = (name) =>
    [...document.querySelectorAll("button")].find(
      (node) => (node.ariaLabel || node.textContent) === name,
    );

  /** @param {number} stage */
  const shows = (stage) =>
    document.querySelector(".op-explorer")?.dataset.stage === String(stage) ||
    graphs().filter((graph) => graph._fullLayout?.meta === stage && graph.querySelector(".trace"))
      .length === 4;

  /**
   * Wait until something holds, and the frame that shows it has been painted.
   * @param {() => boolean} condition
   */
  async function painted(condition) {
    while (!condition()) await frame();
    await frame();
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now();
  }

  return {
    /** @param {number} stage */
    shown: (stage) => painted(() => shows(stage)),

    /** @param {[string, number]} buttonAndStage */
    async step([name, stage]) {
      const start = performance.now();
      button(name).click();
      return (await painted(() => shows(stage))) - start;
    },

    /**
     * The length of each frame of a step's motion, and of as many idle frames after it.
     * @param {string} name The button to press.
     */
    async frames(name) {
      const { dataset } = document.querySelector(".op-explorer");
      const lengths = async (goesOn) => {
        const times = [performance.now()];
        while (goesOn(times.length)) times.push(await frame().then(() => performance.now()));
        return times.slice(1).map((time, i) => time - times[i]);
      };
      button(name).click();
      await frame();
      const moving = await lengths(() => dataset.moving === "true");
      await new Promise((resolve) => setTimeout(resolve, 900));
      await frame();
      return [moving, await lengths((n) => n <= moving.length)];
    },

    /** From the next release of the pointer until one more point is in the refitted scatter. */
    watchStroke() {
      const count = () =>
        document
          .querySelector("[data-plot=scatter]")
          .plot.traces.reduce((sum, trace) => sum + (trace.$ids?.length ?? 0), 0);
      const before = count();
      this.stroke = new Promise((resolve) => {
        const listener = async ({ timeStamp }) =>
          resolve((await painted(() => count() > before)) - timeStamp);
        addEventListener("pointerup", listener, { once: true, capture: true });
      });
    },

    /** @param {number} last When each stage up to this one is painted, under Play. */
    async play(last) {
      const times = [];
      button("Play").click();
      for (let stage = 1; stage <= last; stage++) times.push(await painted(() => shows(stage)));
      button("Pause")?.click();
      return times;
    },
  };
})();
