// Posts to the server, and sorts its answers. reviewloop/core/sending.py is the other side.

export const user = document.body.dataset.user;
const PAGES = [200, 201, 409, 422, 429]; // with any other status, HTML is an error page, perhaps a proxy's
let last = Promise.resolve();

// A page's posts go one at a time, so that a slow save cannot land after the decision that followed it.
export function post(url, data, { headers, seconds = 20 }) {
  last = last.then(() => ask(url, data, { headers, signal: AbortSignal.timeout(seconds * 1000) }));
  return last;
}

// As the page is being closed, when nothing can wait its turn.
export function postInParting(url, data, { headers }) {
  ask(url, data, { headers, keepalive: true });
}

// A part of the page, as htmx would ask for it.
export async function get(url) {
  const headers = { "HX-Request": "true", "HX-Current-URL": location.href, "Page-User": user };
  return fetch(url, { headers, signal: AbortSignal.timeout(20_000) }).then(read).catch(() => ({}));
}

// One of: {goTo}, {html}, {ask}, {message}. `unknown` says that the server may have acted all the same.
async function ask(url, body, { headers, ...options }) {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1]; // a sign-in in another tab renews it
  if (token) body.set("csrfmiddlewaretoken", token);
  try {
    const response = await fetch(url, { method: "POST", body, headers: { "Page-User": user, ...headers }, ...options });
    return { status: response.status, ...(await read(response)) };
  } catch {
    return { message: "The server did not answer.", unknown: true };
  }
}

async function read(response) {
  const { status, headers } = response;
  if (headers.has("HX-Refresh")) return { goTo: location.href.split("#")[0] };
  if (headers.has("HX-Redirect")) return { goTo: headers.get("HX-Redirect") };
  if (status === 204) return { goTo: headers.get("Location"), done: true };
  if (headers.get("Content-Type") === "application/json") return { unknown: status === 503, ...(await response.json()) };
  if (PAGES.includes(status)) return { html: await response.text(), done: status === 201 };
  if (status >= 500) return { message: `The server failed, with the status ${status}.`, unknown: true };
  if (status === 404) return { message: "What this page shows is gone.", outOfDate: true };
  if (status === 403) return { message: "This page has expired.", outOfDate: true };
  return { message: "The server could not take this. It may be too large." };
}

export function swap(target, text, options) {
  return htmx.swap({ target, text, swap: "innerMorph", sourceElement: target, ...options });
}
