// Reads a file with @mcap/core, once by its index and once from the front with every checksum on.
import { readFileSync } from "node:fs";
import { McapIndexedReader, McapStreamReader } from "@mcap/core";
import { decompress } from "fzstd";

const bytes = new Uint8Array(readFileSync(process.argv[2]));
const decompressHandlers = { zstd: (packed, size) => decompress(packed, new Uint8Array(Number(size))) };
const readable = {
  size: async () => BigInt(bytes.length),
  read: async (offset, size) => bytes.subarray(Number(offset), Number(offset + size)),
};

const indexed = await McapIndexedReader.Initialize({ readable, decompressHandlers });
const topics = {};
for await (const message of indexed.readMessages({ validateCrcs: true })) {
  const { topic } = indexed.channelsById.get(message.channelId);
  topics[topic] = (topics[topic] ?? 0) + 1;
}
let sought;
for await (const message of indexed.readMessages({ topics: ["hotwash/events"], startTime: 25_000_000_000n })) {
  sought ??= JSON.parse(new TextDecoder().decode(message.data)).t;
}

const stream = new McapStreamReader({ decompressHandlers, validateCrcs: true });
stream.append(bytes);
let streamed = 0;
for (let record; (record = stream.nextRecord()); ) streamed += record.type === "Message";

console.log(JSON.stringify({ topics, sought, streamed, counted: Number(indexed.statistics.messageCount), done: stream.done() }));
