// The games and first answers that this browser keeps of the page. Each has a key of its own, so
// that no tab overwrites another's.

import { stored } from "../dom.js";

export const page = document.querySelector("main").dataset.key;
const PREFIX = `nimclass.home.${page}.`;
const DEVICE = "nimclass.home-device";
// What the browser would not store.
const unsaved = new Map();
const listeners = [];

const savedKeys = () => (stored((storage) => Object.keys(storage)) || []).filter((key) => key.startsWith(PREFIX));
const read = (key) => JSON.parse(unsaved.get(key) || stored((storage) => storage.getItem(key)));

function write(name, value) {
  const [key, text] = [PREFIX + name, JSON.stringify(value)];
  if (stored((storage) => storage.setItem(key, text)) === null) unsaved.set(key, text);
  else unsaved.delete(key);
  listeners.forEach((listener) => listener());
}

function all(kind) {
  const keys = [...new Set([...savedKeys(), ...unsaved.keys()])];
  return keys.filter((key) => key.startsWith(PREFIX + kind)).sort().map(read);
}

export const keptGames = () => all("game.");
export const keptAnswers = () => all("answer.");
export const keptName = () => read(`${PREFIX}name`) || "";
export const keepName = (name) => write("name", name);
export const isForgetful = () => unsaved.size > 0;

export function onChange(listener) {
  listeners.push(listener);
  addEventListener("storage", listener);
  listener();
}

/** A position as a records file has it. */
export const written = (heaps, operation) => heaps.join(" ") + (operation ? `{${operation}}` : "");

/** Ids sort by time. */
export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);

/** Gives the function that keeps each move. A player is a name, "" for the sender, or null for the computer. */
export function newGame(id, number, players, start) {
  const game = { id, number, players, positions: written(start) };
  write(`game.${id}`, game);
  return (heaps, operation) => {
    game.positions += `>${written(heaps, operation)}`;
    write(`game.${id}`, game);
  };
}

/** Keeps the first answer. One that only says "the first player" still waits for its move. */
export function keepAnswer(number, start, winner, words) {
  const earlier = read(`${PREFIX}answer.${number}`);
  if (!earlier || `${earlier}` === `${[number, start, winner, ""]}`) write(`answer.${number}`, [number, start, winner, words]);
}

/** Tells namesakes' texts apart. */
export function deviceId() {
  const id = stored((storage) => storage.getItem(DEVICE)) || Math.random().toString(36).slice(2, 6);
  stored((storage) => storage.setItem(DEVICE, id));
  return id;
}

export function forget() {
  for (const key of [DEVICE, ...savedKeys()]) stored((storage) => storage.removeItem(key));
}
