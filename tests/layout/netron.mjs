// Opens a model with Netron's reader, and prints its nodes and their weights as JSON.
// Usage: node netron.mjs READER.js FILE
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [readerPath, dataPath] = process.argv.slice(2);
const reader = pathToFileURL(readerPath);
const require = (name) => import(new URL(`${name}.js`, reader));
const { BinaryStream } = await require("./base");
const context = {
  stream: new BinaryStream(new Uint8Array(readFileSync(dataPath))),
  require,
  metadata: async () => ({ type: (name) => ({ name }), attribute: () => null }),
  set: (type, value) => Object.assign(context, { type, value }),
};

const factory = new (await import(reader)).ModelFactory();
await factory.match(context);
const model = await factory.open(context);

function weights(node) {
  return (node.inputs ?? [])
    .flatMap((input) => input.value)
    .map((value) => value?.initializer?.values)
    .filter((values) => ArrayBuffer.isView(values))
    .map((values) => createHash("sha256").update(values).digest("hex"));
}
// An RKNN container has one stand-in node, whose type is the real graph.
const nodes = model.modules
  .flatMap((graph) => graph.nodes)
  .flatMap((node) => node.type.nodes ?? [node]);
const describe = (node) => ({ type: node.type.name, name: node.name, weights: weights(node) });
console.log(JSON.stringify(nodes.map(describe)));
