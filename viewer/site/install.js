// Installing the page, and picking up a new version. From disk the page asks for no other file.

import { byId, element } from "../views/parts.js";

/** An installed app has no Back button and no address bar. */
const isApp = matchMedia("(display-mode: standalone)").matches;

export function offerInstall() {
  if (!location.protocol.startsWith("http")) return;
  document.head.append(
    element("link", { rel: "manifest", href: "manifest.webmanifest" }),
    element("link", { rel: "apple-touch-icon", href: "icon-192.png" }),
  );
  byId("use-new-version").addEventListener("click", () => location.reload());
  for (const link of document.querySelectorAll(".downloads a")) guardLink(link);
  keepOffline().catch(() => {
    // There is no service worker without HTTPS or in a sandboxed frame. The page works online.
  });
}

/** For the page of one tree, which an installed site may have linked to. */
export function offerWayBack() {
  const isLinked = isApp && document.referrer.startsWith(`${location.origin}/`);
  if (isLinked) byId("way-back").setAttribute("href", document.referrer);
  byId("way-back").hidden = !isLinked;
}

/**
 * A file that took the app's place would leave no way back, so the app downloads it.
 * @param {Element} link
 */
function guardLink(link) {
  if (isApp && !link.getAttribute("href")?.endsWith(".html")) link.setAttribute("download", "");
  link.addEventListener("click", (event) => {
    byId("needs-network").hidden = navigator.onLine;
    if (navigator.onLine) return;
    event.preventDefault();
    link.parentElement?.after(byId("needs-network"));
  });
}

async function keepOffline() {
  const { serviceWorker } = navigator;
  let isInstalled = serviceWorker.controller !== null;
  serviceWorker.addEventListener("controllerchange", () => {
    byId("new-version").hidden = !isInstalled;
    isInstalled = true;
  });
  await serviceWorker.register("service-worker.js");
  const registration = await serviceWorker.ready;
  serviceWorker.onmessage = () => showIfStored(registration.scope);
  // An installed page may stay open for weeks, and browsers look for updates only as one loads.
  const update = async () => {
    if (document.hidden) return;
    if (!(await showIfStored(registration.scope))) registration.active?.postMessage("refill");
    registration.update().catch(() => null);
  };
  document.addEventListener("visibilitychange", update);
  update();
}

/**
 * Any site on this host can delete the cache, so the page looks before it says that it works offline.
 * @param {string} scope
 */
async function showIfStored(scope) {
  const names = (await caches.keys()).filter((name) => name.startsWith(`guesstree ${scope} `));
  const copies = names.map((cacheName) => caches.match(`${scope}index.html`, { cacheName }));
  const isStored = (await Promise.all(copies)).some(Boolean);
  byId("offline-ready").hidden = !isStored;
  return isStored;
}
