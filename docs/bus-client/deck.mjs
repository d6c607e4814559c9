// A client of Hotwash's bus, which says how far each ship rolled. docs/network.md describes the messages.
// Usage: npm install && node deck.mjs [ADDRESS]
import { connect } from "@nats-io/transport-node";

/** @typedef {{name: string, type: string, t: number, values: number[]}} State */
/** @typedef {{phase: string, n: number, t: number, next: number, states: State[]}} Frame */

const ROLL = 3;
const bus = await connect({ servers: process.argv[2] ?? "127.0.0.1:7401" });

/** @type {Map<string, {frames: number, roll: number}>} */
const ships = new Map();

for await (const message of bus.subscribe("hotwash.bus.deck.frame")) {
  /** @type {Frame} */
  const frame = message.json();
  if (frame.phase === "stopped") break;
  for (const { name, values } of frame.states.filter((state) => state.type === "ship")) {
    const { frames, roll } = ships.get(name) ?? { frames: 0, roll: 0 };
    ships.set(name, { frames: frames + 1, roll: Math.max(roll, Math.abs(values[ROLL])) });
  }
  // The first answer makes this a member. A provider would add its own states, for the time frame.next.
  bus.publish("hotwash.bus.deck.core", JSON.stringify({ from: `deck-${process.pid}`, n: frame.n }));
}

for (const [name, { frames, roll }] of ships) {
  console.log(`${name}: ${frames} frames, greatest roll ${((roll * 180) / Math.PI).toFixed(2)}°`);
}
await bus.close();
