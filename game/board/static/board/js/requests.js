// Shared by all requests: the CSRF token, a timeout, and the names of faults.
const FAULTS = { 403: "token", 429: "busy", 503: "busy" };
const PATIENCE = 10000; // ms

export const faultOf = (status) => FAULTS[status] ?? "error";

// Another tab may have replaced the cookie that the form's own token came from.
export const csrfToken = (form) => document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] ?? form.elements.csrfmiddlewaretoken?.value;

// Resolves to the answer, or to the fault alone if there was none. A redirect is reported, not followed.
export async function ask(address, options = {}) {
  const timer = new AbortController();
  setTimeout(() => timer.abort(), PATIENCE);
  try {
    const response = await fetch(address, { headers: { "HX-Request": "true" }, redirect: "manual", signal: timer.signal, ...options });
    const { status, type } = response;
    return { html: await response.text(), status, redirected: type === "opaqueredirect", fault: faultOf(status) };
  } catch {
    return { fault: timer.signal.aborted ? "timeout" : "offline" };
  }
}
