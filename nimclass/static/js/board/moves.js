// The moves of a game that the page keeps and the server replays: in practice, and on the wall.

/** Each move of the server's answer, as the heaps that it left and its operation. */
export const movesOf = (boards, operations) =>
  boards.slice(1).map((heaps, index) => ({ heaps, operation: operations[index] }));

/** The server makes a game's rolls from such a name. It is changed only once a game is finished. */
export const newRolls = () => `${Math.random()}`;

export const movesQuery = (moves, rolls) => ({
  rolls,
  moves: JSON.stringify(moves.map((move) => move.heaps)),
  operations: JSON.stringify(moves.map((move) => move.operation)),
});
