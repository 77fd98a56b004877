// Decodes one buffer with Netron's reader. Prints the result as a line of JSON, then
// answers each count on standard input with the seconds that so many decodes took.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const WARM_UP_MS = 700;
const [runtimePath, schemaPath, namespace, root, dataPath] = process.argv.slice(2);

// Netron's files are modules, but no package.json beside them tells node so.
const load = (path) =>
  import(`data:text/javascript;base64,${readFileSync(path, "base64")}`);
const { BinaryReader } = await load(runtimePath);
const type = (await load(schemaPath))[namespace][root];
const data = new Uint8Array(readFileSync(dataPath));

// A root can take longer to recognise than a small file to decode, so that is done once.
const reader = BinaryReader.open(data);
let result = type.create(reader);
for (const end = performance.now() + WARM_UP_MS; performance.now() < end; ) {
  result = type.create(reader);
}

function plain(_, value) {
  if (typeof value === "bigint") return Number(value);
  if (ArrayBuffer.isView(value)) return Array.from(value);
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  return { $class: value.constructor.name, ...value };
}
console.log(JSON.stringify(result, plain));

for await (const line of createInterface({ input: process.stdin })) {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  for (let count = Number(line); count > 0; count--) result = type.create(reader);
  const { user, system } = process.cpuUsage(usage);
  // The clock counts other programs, and CPU time counts V8's helper threads.
  console.log(Math.min((performance.now() - start) / 1e3, (user + system) / 1e6));
}
