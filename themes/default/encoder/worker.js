// Runs the Go editor away from the page, and lends it the browser's network and
// compression.

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} transform
 * @param {number} limit Reading stops once it has this many bytes.
 */
async function through(bytes, transform, limit = Infinity) {
  const reader = /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ (new Response(bytes).body).pipeThrough(transform).getReader();
  const chunks = [];
  let size = 0;
  for (let read; size < limit && !(read = await reader.read()).done; size += read.value.length) chunks.push(read.value);
  const whole = new Uint8Array(size);
  for (const chunk of chunks.reverse()) whole.set(chunk, (size -= chunk.length));
  return whole;
}

/**
 * Goes by the bytes and not by the headers, as a host may send a gzipped file
 * with any type, inflate it, or gzip it again.
 * @param {string} url
 * @param {RequestCache} cache
 */
async function download(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url} gave the status ${response.status}`);
  let bytes = new Uint8Array(await response.arrayBuffer());
  while (bytes[0] === 0x1f && bytes[1] === 0x8b) bytes = await through(bytes, new DecompressionStream("gzip"));
  return bytes;
}

/** @type {Map<string, Promise<Uint8Array>>} */
const schemas = new Map();

/**
 * A schema keeps its address when the definitions change, so the cache must ask.
 * @param {string} url
 */
function schema(url) {
  const bytes = schemas.get(url) ?? download(url, "no-cache");
  schemas.set(url, bytes);
  bytes.catch(() => schemas.delete(url));
  return bytes;
}

/** @type {(request: string) => void} */
let deliver;
/** @type {Promise<string>} */
let arriving;

// The page sends a request only once it has the answer to the one before.
function expect() {
  arriving = new Promise((resolve) => (deliver = resolve));
}

expect();
onmessage = ({ data }) => {
  if (data.schema) schema(data.schema); // while the wasm is still on its way
  deliver(JSON.stringify(data));
};

/** In milliseconds. */
const pauseLength = 1000;

const host = {
  next: () => arriving,
  answer: (/** @type {string} */ json) => {
    expect();
    postMessage(json);
  },
  /** Says whether the reader has stopped, and ends at once when a request comes. */
  pause: () => Promise.race([arriving.then(() => false), new Promise((resolve) => setTimeout(resolve, pauseLength, true))]),
  fetch: schema,
  /** @type {(format: CompressionFormat, plain: Uint8Array<ArrayBuffer>) => Promise<Uint8Array>} */
  deflate: (format, plain) => through(plain, new CompressionStream(format)),
  /** @type {(format: CompressionFormat, packed: Uint8Array<ArrayBuffer>, limit: number) => Promise<Uint8Array>} */
  inflate: (format, packed, limit) => through(packed, new DecompressionStream(format), limit),
};

/** @param {unknown} error */
const fail = (error) => postMessage({ failure: error instanceof Error ? error.message : String(error) });

async function run() {
  const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
  const [wasm] = await Promise.all([download(beside("codec.wasm.gz"), "default"), import(beside("wasm_exec.js"))]);
  const go = new (Reflect.get(globalThis, "Go"))();
  // Each collection scans the whole schema, so they are made rare while memory allows.
  go.env = { GOGC: "800", GOMEMLIMIT: "512MiB" };
  const { instance } = await WebAssembly.instantiate(wasm, go.importObject);
  await go.run(instance);
  throw new Error("the codec has stopped");
}

Object.assign(globalThis, { host });
onunhandledrejection = (event) => fail(event.reason);
run().catch(fail);
