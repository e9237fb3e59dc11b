// These are helpers for the tests of scripts and labels.

/** Returns a glider with a script. */
export const scripted = (script) => `x = 3, y = 3\nbo$2bo$3o!\n[[ ${script} ]]`;

/** Makes the page note each text that it draws on a canvas. */
export const watchDrawnText = (page) =>
  page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      this.canvas.dataset.text = text;
      fillText.call(this, text, ...place);
    };
  });
