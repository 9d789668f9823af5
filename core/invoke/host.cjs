// Loads a skill's handler, CommonJS or ES module, and calls it once.
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");

async function main() {
  const chunks = await process.stdin.toArray();
  const { handler, resultFile, task, context, skill } = JSON.parse(Buffer.concat(chunks));
  const loaded = await import(pathToFileURL(handler));
  const exported = typeof loaded.default === "function" || loaded.default?.execute ? loaded.default : loaded;
  const execute = exported.execute ?? exported;
  if (typeof execute !== "function") {
    throw "The handler exports neither execute(task, context, skill) nor a function.";
  }
  await (exported.init ?? loaded.init)?.call(exported, skill);
  const result = await execute.call(exported, task, context, skill);
  fs.writeFileSync(resultFile, JSON.stringify(result) ?? "null");
}

// Timers and sockets that the handler left open must not keep the run alive.
function exit(code) {
  process.stdout.write("", () => process.stderr.write("", () => process.exit(code)));
}

main().then(
  () => exit(0),
  (error) => {
    console.error(error);
    exit(1);
  },
);
