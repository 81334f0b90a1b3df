// Browsers allow a service worker only on https and localhost.
navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
