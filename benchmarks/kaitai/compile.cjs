// Compiles one .ksy file to Python: node compile.cjs FOLDER FILE.ksy
// FOLDER holds the compiler's node_modules, and receives the result.
const { readFileSync, writeFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");

const [folder, source] = process.argv.slice(2);
const load = createRequire(join(folder, "index.js"));
const description = load("js-yaml").load(readFileSync(source, "utf8"));

load("kaitai-struct-compiler")
  .compile("python", description, null, false)
  .then((files) => {
    for (const [name, text] of Object.entries(files)) {
      writeFileSync(join(folder, name), text);
    }
  });
