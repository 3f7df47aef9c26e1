// Draws each .chart from the figure in the JSON script that follows it. The self-contained report
// carries this file inline, so it imports nothing.
/* global Plotly */

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false };
const PRINT_WIDTH = 660;
const LEGEND_LINE = 21;
const NARROW = 520;
const charts = () => [...document.querySelectorAll(".chart")];
const nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
let loading = null;

/** plotly.js holds the page up for seconds on a slow laptop, so it comes after the text is shown. */
export function plotlyLoaded() {
  const address = document.querySelector("meta[name=plotly]");
  loading = loading || nextFrame().then(() => address && new Promise((done) => {
    document.head.append(Object.assign(document.createElement("script"), { src: address.content, onload: done, onerror: done }));
  }));
  return loading;
}

/** Plotly cannot read the stylesheet's tokens, so they are looked up for it, as they are at `place`. */
export function parseFigures(json, place) {
  const style = getComputedStyle(place);
  return JSON.parse(json, (key, value) => {
    const token = typeof value === "string" && /^var\((--[a-z-]+)\)$/.exec(value);
    return (token && key !== "text" && style.getPropertyValue(token[1]).trim()) || value;
  });
}

const figureIn = (block) => parseFigures(block.querySelector("script").textContent, block);

function draw(chart, printWidth) {
  const { data, layout } = figureIn(chart.closest(".block"));
  // On the wall a chart fills the room that is left, and is enlarged as much as the text is.
  const fills = chart.closest(".projector") !== null;
  const zoom = fills ? parseFloat(getComputedStyle(chart).fontSize) / 18 : 1;
  const width = printWidth || chart.clientWidth / zoom;
  if (width < NARROW) {
    // On a phone the legend takes a line for each entry, and marks are smaller.
    if (layout.showlegend) layout.height += LEGEND_LINE * (data.length - 1);
    for (const { marker } of data) if (marker && marker.size) marker.size *= 0.72;
    for (const [path, value] of Object.entries((layout.meta && layout.meta.narrow) || {})) {
      const [part, key] = path.split(".");
      layout[part] = key ? { ...layout[part], [key]: value } : value;
    }
  }
  if (fills) layout.height = chart.clientHeight / zoom;
  chart.style.setProperty("--zoom", zoom);
  return Plotly.react(chart, data, { ...layout, width }, CONFIG);
}

async function saveImage(block) {
  await plotlyLoaded();
  const { data, layout } = figureIn(block);
  const heading = block.querySelector("h2").innerHTML;
  // A picture travels without its page, so it carries the page's warning about simulated data.
  const warning = document.querySelector("[data-simulated]");
  const subtitle = { text: warning ? warning.innerHTML : "" };
  const title = { text: heading, subtitle, x: 0.02, y: 1, yanchor: "top", pad: { t: 34 } };
  const margin = { l: 24, r: 24, t: 125, b: 24 };
  const size = { width: 900, height: layout.height + 125, scale: 2 };
  const picture = { data, layout: { ...layout, title, margin } };
  Plotly.downloadImage(picture, { format: "png", filename: `nimclass-${block.id}`, ...size });
}

/** plotly.js may be too new for the browser, or may not have arrived. The table then stands in. */
async function drawOrShowTable(chart, width) {
  const block = chart.closest(".block");
  try {
    chart.hidden = false;
    await draw(chart, width);
    for (const table of block.querySelectorAll(".stand-in")) table.hidden = true;
  } catch (error) {
    console.warn(error);
    chart.hidden = true;
    for (const table of block.querySelectorAll(".scroll")) Object.assign(table.parentElement, { open: true, hidden: false });
    for (const button of block.querySelectorAll(".save")) button.hidden = true;
  }
}

// A folded chart has no width, so it waits until it is opened.
const unfolded = () => charts().filter((chart) => !chart.closest("details:not([open])"));

async function drawAll() {
  for (const chart of unfolded()) {
    await plotlyLoaded();
    await drawOrShowTable(chart);
    await nextFrame();
  }
}

for (const folded of document.querySelectorAll("details.block")) {
  folded.addEventListener("toggle", drawAll);
}

for (const button of document.querySelectorAll(".block .save")) {
  button.hidden = false;
  button.addEventListener("click", () => saveImage(button.closest(".block")));
}

drawAll();
addEventListener("resize", drawAll);
// The wall and the live page get new slides without reloading.
for (const live of document.querySelectorAll("[data-watch]")) {
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    if (added.some((node) => node.querySelector && node.querySelector(".chart"))) drawAll();
  }).observe(live, { childList: true, subtree: true });
}
// Before iOS 14 this has no addEventListener.
matchMedia("(prefers-color-scheme: dark)").addListener(drawAll);
addEventListener("beforeprint", () => {
  document.body.classList.add("printing");
  for (const chart of unfolded()) drawOrShowTable(chart, PRINT_WIDTH);
});
addEventListener("afterprint", () => {
  document.body.classList.remove("printing");
  drawAll();
});
