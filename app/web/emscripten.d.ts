/** Emscripten's loader, in web.js. It runs main(), which takes `bundle` and `shaders`. */
declare function createPlayer(module: { wasmBinary: Uint8Array; bundle: Uint8Array; shaders: Uint8Array }): Promise<unknown>;
