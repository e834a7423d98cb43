// Unpacks the player, which is WebAssembly, and starts it. All else is in its C++.

/** @param {string} id of a data block that `fragplay pack` has written */
function bytesOf(id) {
  const block = /** @type {HTMLElement} */ (document.getElementById(id));
  const text = atob(block.textContent);
  block.remove();
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {string} id */
async function unzipped(id) {
  const stream = new Blob([bytesOf(id)]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

const message = /** @type {HTMLElement} */ (document.getElementById('message'));
try {
  for (const feature of ['WebAssembly', 'DecompressionStream']) {
    if (!(feature in window)) throw new Error(`This browser lacks ${feature}. Update it, or try another.`);
  }
  if (!document.getElementById('end')) throw new Error('Its file is cut short. Copy or download it again.');
  await createPlayer({ wasmBinary: await unzipped('wasm'), shaders: await unzipped('shaders'), bundle: bytesOf('bundle') });
} catch (error) {
  message.textContent = `The demo cannot start. ${error instanceof Error ? error.message : error}`;
  document.body.dataset.state = 'failed';
}
