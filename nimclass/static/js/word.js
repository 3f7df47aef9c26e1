// Sends pictures of the charts with the request for the Word file: only a browser can draw them.
// Whatever goes wrong here, the form is sent, and the file comes with tables in their place.
/* global Plotly */

import { parseFigures, plotlyLoaded } from "./charts.js";
import { element } from "./dom.js";

const PICTURE = { format: "png", width: 700, scale: 2.5 };
const LONGEST_WAIT_MS = 60000;

const form = document.getElementById("word");
const button = document.querySelector("button[form=word]");
const palette = form.querySelector(".printing");

// The page may be older than the last game, so the figures are fetched afresh.
async function addPictures() {
  const response = await fetch(form.dataset.charts);
  await plotlyLoaded();
  for (const [name, figure] of Object.entries(parseFigures(await response.text(), palette))) {
    const value = await Plotly.toImage(figure, { ...PICTURE, height: figure.layout.height });
    palette.append(element("input", { type: "hidden", name, value }));
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const label = button.textContent;
  Object.assign(button, { disabled: true, textContent: form.dataset.drawing });
  palette.textContent = "";
  const patience = new Promise((done) => setTimeout(done, LONGEST_WAIT_MS));
  await Promise.race([addPictures().catch(console.warn), patience]);
  Object.assign(button, { disabled: false, textContent: label });
  form.submit();
});
