// The text for the teacher, which nimclass/records/home_texts.py reads. Its words have no sign that
// a messenger takes for markup, and are short enough never to be broken.

const VERSION = 1;
const BYTES_IN_WORD = 24;

function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  }
  return (~crc >>> 0).toString(16).padStart(8, "0");
}

export function textOf(page, device, sender, games, answers) {
  const names = [...new Set([sender, ...games.flatMap(({ players }) => players.filter(Boolean))])];
  const seat = (player) => (player === null ? -1 : names.indexOf(player || sender));
  const rows = games.map(({ id, number, players, positions }) => [id, number, ...players.map(seat), positions]);
  const bytes = [...new TextEncoder().encode(JSON.stringify([VERSION, page, device, names, rows, answers]))];
  while (bytes.length % BYTES_IN_WORD) bytes.push(" ".charCodeAt(0));
  const words = btoa(bytes.map((byte) => String.fromCharCode(byte)).join("")).match(/.{32}/g);
  const name = `«${sender.replace(/[«»"“”]/g, "")}»`;
  return ["nimclass", name, ...words, name, `nimclass-${crc32(bytes)}`].join(" ");
}
