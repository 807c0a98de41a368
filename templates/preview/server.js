// Everything that the page asks of the server.

let token = "";

export async function ask(path, query = {}) {
  const answer = await fetch(`${path}?${new URLSearchParams(query)}`);
  if (!answer.ok) throw new Error(`${path}: ${answer.status}`);
  return answer.json();
}

export async function stateOf(name) {
  const state = await ask("/.state", { name });
  token = state.token;
  return state;
}

export async function tell(path, request) {
  const options = {
    method: "POST",
    headers: { "X-Preview-Token": token },
    body: JSON.stringify(request),
    keepalive: true,
  };
  return (await fetch(path, options)).json();
}

// A browser opens only six connections to one server, so one tab waits for news and passes it to the others.
// A tab out of sight may be put to sleep, so it gives up that job, and catches up when it is seen again.
export function onNews(refresh) {
  const channel = new BroadcastChannel("news");
  let listening;

  async function listen(signal) {
    let known = "";
    while (!signal.aborted) {
      try {
        known = (await (await fetch(`/.news?known=${known}`, { signal })).json()).version;
      } catch {
        if (signal.aborted) return;
        known = "";
        await new Promise((resume) => setTimeout(resume, 500));
      }
      channel.postMessage("");
      refresh();
    }
  }

  function applyForTheJob() {
    listening?.abort();
    if (document.hidden) return;
    const { signal } = (listening = new AbortController());
    navigator.locks.request("news", { signal }, () => listen(signal)).catch(() => {});
    refresh();
  }

  channel.onmessage = () => document.hidden || refresh();
  document.addEventListener("visibilitychange", applyForTheJob);
  applyForTheJob();
}
