// The measurements that are made inside a page. Each gives milliseconds. A
// keystroke lasts until its result is laid out, so the wait for the screen's
// next refresh is no part of it.

const $ = (selector) => document.querySelector(selector);
const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

function until(holds) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(check);
    function check() {
      if (!holds()) return;
      observer.disconnect();
      resolve();
    }
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    check();
  });
}

async function time(action) {
  await nextFrame();
  const start = performance.now();
  await action();
  document.body.getBoundingClientRect();
  return performance.now() - start;
}

function enter(control, value, event = "input") {
  control.value = value;
  control.dispatchEvent(new Event(event, { bubbles: true }));
}

async function startEncoder() {
  $(".example button").click();
  await until(() => $(".editor"));
}

async function typeInto(path, packet) {
  await startEncoder();
  const before = $(".footer").firstChild.textContent;
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", JSON.stringify(packet));
  $(".hex textarea").dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  await until(() => $(".footer").firstChild.textContent !== before || $(".status").textContent);
  if ($(".status").textContent) throw new Error($(".status").textContent);

  const row = $(`.row[data-path="${path}"]`);
  const times = [];
  row.querySelector("input").focus();
  for (let value = 100; value < 200; value++) {
    const bytes = row.querySelector("code").textContent;
    times.push(await time(() => {
      enter(row.querySelector("input"), String(value));
      return until(() => row.querySelector("code").textContent !== bytes);
    }));
  }
  return times;
}

const many = (length, make) => Array.from({ length }, (_, i) => make(i));

globalThis.measurements = {
  paint: () => new Promise((resolve) => {
    new PerformanceObserver((list) => {
      for (const { startTime } of list.getEntriesByName("first-contentful-paint")) resolve([startTime]);
    }).observe({ type: "paint", buffered: true });
  }),

  async search() {
    $(".search-button").click();
    enter($(".search input"), "slot");
    await until(() => $(".result"));
    const times = [];
    for (const query of ["entity metadata", "0x18 1.20.1", "damgae event"]) {
      for (let end = 1; end <= query.length; end++) times.push(await time(() => enter($(".search input"), query.slice(0, end))));
    }
    return times;
  },

  async "registry-key"() {
    const filter = $(".entry-filter input");
    enter(filter, "stone");
    await until(() => $("#entries [role=status]").textContent);
    const times = [];
    for (const query of ["oak_stairs[facing=east", "12345", "waterlogged=true"]) {
      for (let end = 1; end <= query.length; end++) times.push(await time(() => enter(filter, query.slice(0, end))));
    }
    return times;
  },

  // The page's scripts have drawn the comparison by then.
  "compare-open": () => [performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd],

  async "compare-redraw"() {
    const times = [];
    for (const from of ["4", "47", "340", "5"]) {
      times.push(await time(() => {
        enter($('.range [name="from"]'), from, "change");
        return nextFrame(); // only a frame lays out the entries that are on the screen
      }));
    }
    return times;
  },

  "wasm-start": async () => [await time(startEncoder)],

  "chunk-key": () => typeInto("chunk.x", {
    packet: "ChunkData",
    fields: {
      chunk: { x: 3, z: -2 },
      heightmaps: many(3, () => ({ type: "WorldSurface", heights: many(37, String) })),
      data: "5a".repeat(40_000),
      blockEntities: [],
      light: {
        skyLightMask: ["16777215"], blockLightMask: ["63"], emptySkyLightMask: [], emptyBlockLightMask: [],
        skyLight: many(24, () => "ff".repeat(2048)), blockLight: many(6, () => "10".repeat(2048)),
      },
    },
  }),

  "item-key"() {
    const item = (added) => ({ count: 1, itemId: 1, added, removed: [] });
    const named = (i) => item([{ CustomName: { value: `"Item ${i}"` } }, { Lore: { value: many(10, (line) => `{text:"Line ${line}",color:"gray"}`) } }]);
    return typeInto("item.itemId", { packet: "SetSlot", fields: { windowId: 0, stateId: 7, slot: 36, item: item([{ Container: { items: many(27, named) } }]) } });
  },
};
