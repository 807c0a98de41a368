// Everything that the start page asks of the server. An error's message is for the writer.

export class Stopped extends Error {
  message = "dicepress is not running. Start it again.";
}

// The token is fetched each time, since a server that is started again has another.
/** @type {<Name extends keyof Requests>(name: Name, request: Requests[Name][0]) => Promise<Requests[Name][1]>} */
export async function ask(name, request) {
  const session = await fetch("/.session").catch(() => null);
  if (!session?.ok) throw new Stopped();
  const headers = { "X-Preview-Token": (await session.json()).token };
  const body = JSON.stringify(request);
  const answer = await fetch(`/.${name}`, { method: "POST", headers, body }).catch(() => null);
  if (answer?.ok) return answer.json();
  if (answer?.status === 409) throw new Error((await answer.json()).problem);
  throw new Error(`dicepress failed to answer “${name}”. Try again, and report this if it goes on.`);
}

// Runs what a click starts, and shows any failure in `problem`. A second click meanwhile does nothing.
/** @type {(problem: HTMLElement, run: () => Promise<unknown>) => Promise<void>} */
export async function attempt(problem, run) {
  const scope = /** @type {HTMLElement} */ (problem.parentElement);
  if (scope.ariaBusy === "true") return;
  scope.ariaBusy = "true";
  problem.textContent = "";
  try {
    await run();
  } catch (error) {
    problem.textContent = /** @type {Error} */ (error).message;
    problem.scrollIntoView({ block: "nearest" });
  } finally {
    scope.ariaBusy = null;
  }
}
