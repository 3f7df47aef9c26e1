// Keeps the teacher's live page and the projector current, and sends their commands.

import { Socket } from "./socket.js";
import {
  REFRESH_MS,
  REFRESH_REST_AT_LEAST_MS,
  REFRESH_REST_AT_MOST_MS,
  REFRESH_REST_PER_WAIT,
  REFRESH_WITHOUT_SOCKET_MS,
  TICK_MS,
} from "./timing.js";
import { sendCommands } from "./watch/commands.js";
import { showRegions } from "./watch/regions.js";

const root = document.querySelector("[data-watch]");
const offline = document.getElementById("offline");

let busy = false;
let again = false;
let refreshedAt = Date.now();
let commandsAnswered = 0;

async function refresh() {
  again = busy;
  if (busy) return;
  busy = true;
  const began = Date.now();
  const answeredBefore = commandsAnswered;
  try {
    const response = await fetch(`${location.pathname}?refresh=${document.body.dataset.release}`);
    if (response.redirected || response.status === 404) return location.reload();
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // A command's answer has come meanwhile, and may be the newer of the two.
    if (commandsAnswered !== answeredBefore) again = true;
    else showRegions(page);
    offline.hidden = response.ok;
  } catch {
    offline.hidden = false;
  } finally {
    const rest = Math.max(REFRESH_REST_AT_LEAST_MS, REFRESH_REST_PER_WAIT * (Date.now() - began));
    setTimeout(() => {
      busy = false;
      if (again) refresh();
    }, Math.min(rest, REFRESH_REST_AT_MOST_MS));
  }
}

sendCommands(root, (page) => {
  commandsAnswered += 1;
  offline.hidden = true;
  showRegions(page);
  refresh();
});

const socket = new Socket(root.dataset.watch, { onOpen: refresh, onMessage: refresh });
setInterval(() => {
  if (Date.now() - refreshedAt < (socket.isOpen ? REFRESH_MS : REFRESH_WITHOUT_SOCKET_MS)) return;
  refreshedAt = Date.now();
  refresh();
}, TICK_MS);
