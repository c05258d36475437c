// Runs a Rust program for `wasm32-unknown-unknown`, with the imports that `src/lib.rs` declares:
//
//     node run.mjs PROGRAM [ARGUMENT...]
//
// A panic is a trap, which ends Node with an error and the names of the functions on the stack.

import { readFileSync } from "node:fs";

const [program, ...programArguments] = process.argv.slice(2);
const bytes = (start, length) => new Uint8Array(instance.exports.memory.buffer, start >>> 0, length);

const host = {
  host_arguments: (start, capacity) =>
    new TextEncoder().encodeInto(programArguments.join(" "), bytes(start, capacity)).written,
  host_print: (start, length) => console.log(new TextDecoder().decode(bytes(start, length))),
  host_milliseconds: () => performance.now(),
};

Error.stackTraceLimit = 30;
const { instance } = await WebAssembly.instantiate(readFileSync(program), { host });
process.exitCode = instance.exports.main(0, 0);
