// Looks moves up in a table that the solver wrote: see PlayTable.to_json. It knows no rules.
//
// A state is `{ heaps, turn }`: the heaps as they lie, and the number of the table's turn.

const keysOf = (text) => (text ? text.split(";") : []);

const keyOf = (heaps) =>
  heaps.join(" ").replace(/\b(\d+)( \1\b)+/g, (run, heap) => `${heap}x${run.split(" ").length}`) || "0";

export class Table {
  constructor(data) {
    Object.assign(this, data);
    this.replies = new Map();
    this.turns.forEach(([, , keys], turn) => keysOf(keys).forEach((key) => this.replies.set(key, turn)));
    this.handedOver = new Map();
    for (const [turn, keys] of Object.entries(data.handed)) keysOf(keys).forEach((key) => this.handedOver.set(key, Number(turn)));
    this.winningEnds = new Set(keysOf(data.won));
  }

  /** Whether the person, who is to move, can win; once the game is over, whether they have won. */
  wins({ turn }) {
    return Boolean(this.turns[turn][1]);
  }

  /** The board's offers; none once the game is over. */
  offers({ heaps, turn }) {
    const places = this.places(heaps);
    return this.turns[turn].slice(3).map((indices) => {
      const [head, ...entries] = indices.map((index) => this.parts[index]);
      const listed = this.sorts
        ? heaps.map((_, place) => entries[places.indexOf(place)] || [])
        : entries.map((move) => ({ ...move, heaps: Object.assign([...heaps], move.heaps) }));
      return { ...head, [head.listed]: listed };
    });
  }

  /**
   * The state after the computer's reply to the move from `turn` that left `heaps`, or `{ won }`
   * if that move ended the game. With "" for `turn`, the computer opens.
   */
  reply(turn, heaps, operation = "") {
    const places = this.places(heaps);
    const key = this.keyOfMove(turn, heaps, operation);
    if (!this.replies.has(key)) return { won: this.winningEnds.has(key) };
    const next = this.replies.get(key);
    const after = this.turns[next][0];
    if (!this.sorts) return { heaps: after, turn: next, operation: this.by[next] };
    const placed = this.placed[key];
    const laid = placed ? heaps.map((_, place) => placed[places.indexOf(place)] || 0) : inPlace(heaps, after);
    return { heaps: laid, turn: next };
  }

  /** As `reply`, between two people: the state that the other one gets. */
  handOver(turn, heaps, operation = "") {
    const key = this.keyOfMove(turn, heaps, operation);
    return this.handedOver.has(key) ? { heaps, turn: this.handedOver.get(key) } : { won: this.winningEnds.has(key) };
  }

  keyOfMove(turn, heaps, operation) {
    const written = keyOf(this.places(heaps).map((place) => heaps[place]));
    return this.remembers ? `${turn}:${written}:${operation}` : written;
  }

  /** Where on the board each of the table's heaps lies. It keeps stones sorted, with no empty heap. */
  places(heaps) {
    const all = heaps.map((_, place) => place);
    return this.sorts ? all.filter((place) => heaps[place]).sort((a, b) => heaps[a] - heaps[b]) : all;
  }
}

/** The heaps `after` a move that changed one heap, laid out as they were `before`. */
function inPlace(before, after) {
  const fresh = [...after];
  const stays = (heap) => !heap || (fresh.includes(heap) && fresh.splice(fresh.indexOf(heap), 1));
  const changed = before.map(stays).indexOf(false);
  return before.flatMap((heap, place) => (place !== changed ? [heap] : fresh.length ? fresh : [0]));
}
