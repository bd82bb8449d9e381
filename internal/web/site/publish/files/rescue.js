// A cache may hold an index whose files have left the host, or a file from the middle of an
// upload. The service worker has a whole page, so one that fails to load goes over to that.
addEventListener("error", () => {
  if (document.readyState === "complete") return;
  navigator.serviceWorker?.addEventListener("controllerchange", () => location.reload());
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}, { capture: true });
