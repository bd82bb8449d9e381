// Runs the engine off the page's thread, and sends null if that cannot go on.

/* global Go, exitgridHear, obtain */
/* exported nextTurn */

/** @param {string} name The site compresses its large files itself, since a host may not. */
async function unpacked(name) {
  const stream = (await obtain(name)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Resolves after the messages that are waiting. A timer would add 4 ms each time. */
function nextTurn() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

const giveUp = () => postMessage(null);

async function startEngine() {
  const go = new Go();
  const { instance } = await WebAssembly.instantiate(await unpacked("engine.bin"), go.importObject);
  go.run(instance).finally(giveUp); // it ends only if it runs out of memory
}

const started = startEngine();

onmessage = ({ data }) => started.then(() => exitgridHear(data)).catch(giveUp);
