// Runs the engine off the page's thread. It answers each message, or sends null if it cannot.

/* global Go, exitgridAsk */
importScripts("wasm_exec.js");

/** @param {string} name It is read as bytes, so the host may give it any type. */
async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  const [code, tables] = await Promise.all(["engine.wasm", "tables.bin"].map(download));
  self.exitgridTables = new Uint8Array(tables);
  const go = new Go();
  go.run((await WebAssembly.instantiate(code, go.importObject)).instance);
}

const started = start();

onmessage = ({ data }) =>
  started
    .then(() => exitgridAsk(data.target, data.body) ?? null)
    .catch(() => null)
    .then((reply) => postMessage(reply));
