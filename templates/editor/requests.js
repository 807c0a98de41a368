// Everything that the editor asks of the server.

/** Its message is for the writer. */
export class Refusal extends Error {}

export class Stopped extends Refusal {
  message = "dicepress is not running. Start it again.";
}

// A browser finishes a request after its page has closed only if it is small.
const MOST_BYTES_AFTER_CLOSING = 60_000;

/** @type {() => Promise<Session>} */
const newSession = async () => (await fetch("/.session")).json();

export let session = await newSession();

// A server that is started again has another token. If it has another project too, nothing may be sent to it.
export async function renewSession() {
  const next = await newSession().catch(() => null);
  if (next?.project !== session.project) throw new Stopped();
  session = next;
}

/** @type {<Name extends keyof Requests>(name: Name, request: Requests[Name][0]) => Promise<Requests[Name][1]>} */
export async function ask(name, request) {
  const body = JSON.stringify(request);
  const keepalive = document.hidden && new Blob([body]).size < MOST_BYTES_AFTER_CLOSING;
  const send = () =>
    fetch(`/.editor/${name}`, {
      method: "POST",
      headers: { "X-Preview-Token": session.token },
      body,
      keepalive,
    }).catch(() => null);
  // Another request may renew the session while this one is on its way.
  const { token } = session;
  let answer = await send();
  if (!answer || answer.status === 403) {
    await renewSession();
    if (session.token !== token) answer = await send();
  }
  if (answer?.ok) return answer.json();
  if (answer?.status === 409) throw new Refusal((await answer.json()).problem);
  throw new Refusal(`dicepress failed to answer “${name}”. Try again, and report this if it goes on.`);
}
