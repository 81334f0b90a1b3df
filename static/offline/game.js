// Keeps an open game fit to load with no network. Where there is no service worker, it is not loaded.

const LATEST = "latest";
const MOST_GAMES = 10;

// The stored page is as old as its last load, so the last reply is kept beside it.
export async function keep(live, update) {
  const latest = await caches.open(LATEST);
  await latest.put(live.source, new Response(JSON.stringify(update)));
  for (const old of (await latest.keys()).slice(0, -MOST_GAMES)) await latest.delete(old);
  if (update.state.rules !== live.keptRules) keepPages(live);
}

async function keepPages(live) {
  live.keptRules = live.state.rules;
  const { active } = await navigator.serviceWorker.ready;
  active.postMessage({ page: location.pathname, key: live.url.split("/").pop(), rules: live.state.rules });
}

export async function resume(live) {
  keepPages(live);
  navigator.serviceWorker.addEventListener("controllerchange", () => keepPages(live));
  const update = await (await caches.match(live.source, { cacheName: LATEST }))?.json();
  if (update?.state.release === live.state.release && update.state.revision > live.state.revision) {
    live.accept(update);
    live.changed();
  }
}
