// The web worker in which a Go program runs, so that no packet can hold up the
// page. The worker's name says which. It passes requests in and answers out, and lends Go the browser's network
// and compression as the global object "host" (see cmd/mcpdoc-wasm).

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} stream
 * @param {number} limit Reading stops once it has this many bytes.
 */
async function transform(bytes, stream, limit = Infinity) {
  const reader = /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ (new Response(bytes).body).pipeThrough(stream).getReader();
  const chunks = [];
  let size = 0;
  while (size < limit) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
    size += value.length;
  }
  const whole = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

/**
 * Takes off any gzip. It goes by the bytes and not by the headers, as a server may
 * send a gzipped file as it is, inflate it, or gzip it again.
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream
 * @returns {Promise<ReadableStream<Uint8Array<ArrayBuffer>>>}
 */
async function ungzipped(stream) {
  const gzipStart = 0x1f; // no schema, table or program starts so
  const [sample, whole] = stream.tee();
  const reader = sample.getReader();
  const { value } = await reader.read();
  reader.cancel().catch(() => {}); // a failure reaches the reader of the whole
  return value?.[0] === gzipStart ? ungzipped(whole.pipeThrough(new DecompressionStream("gzip"))) : whole;
}

/**
 * Returns a file as it arrives, so that a program is inflated and compiled while it downloads.
 * @param {string} url
 * @param {RequestCache} cache
 */
async function download(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok || !response.body) throw new Error(`${url} gave the status ${response.status}`);
  return ungzipped(response.body);
}

/** @type {Map<string, Promise<Uint8Array>>} */
const files = new Map();

/**
 * Downloads a file of the site once. Such a file keeps its address when the
 * definitions change, so the browser must check a cached copy with the server.
 * @param {string} url
 */
function siteFile(url) {
  const bytes = files.get(url) ?? download(url, "no-cache").then(async (stream) => new Uint8Array(await new Response(stream).arrayBuffer()));
  files.set(url, bytes);
  bytes.catch(() => files.delete(url));
  return bytes;
}

/** The page's requests, which wait here until Go asks for the next. */
const requests = new ReadableStream({
  start(queue) {
    onmessage = ({ data }) => (data.prefetch ? siteFile(data.prefetch) : queue.enqueue(data));
  },
}).getReader();

const host = {
  /** @type {Blob[]} Those that came with the request that is being served. */
  files: [],
  async next() {
    const { files = [], ...request } = (await requests.read()).value;
    host.files = files;
    return JSON.stringify(request);
  },
  answer: (/** @type {string} */ json) => postMessage(json),
  fetch: siteFile,
  /** @type {(format: CompressionFormat, plain: Uint8Array<ArrayBuffer>) => Promise<Uint8Array>} */
  deflate: (format, plain) => transform(plain, new CompressionStream(format)),
  /** @type {(format: CompressionFormat, packed: Uint8Array<ArrayBuffer>, limit: number) => Promise<Uint8Array>} */
  inflate: (format, packed, limit) => transform(packed, new DecompressionStream(format), limit),
};

/** @param {unknown} error */
const fail = (error) => postMessage({ failure: error instanceof Error ? error.message : String(error) });

async function run() {
  const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
  const wasm = download(beside(`${self.name}.wasm.gz`), "default").then((stream) => new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
  const [program] = await Promise.all([WebAssembly.compileStreaming(wasm), import(beside("wasm_exec.js"))]);
  const go = new (Reflect.get(globalThis, "Go"))();
  await go.run(await WebAssembly.instantiate(program, go.importObject));
  throw new Error("the codec has stopped");
}

Object.assign(globalThis, { host });
onunhandledrejection = (event) => fail(event.reason);
run().catch(fail);
