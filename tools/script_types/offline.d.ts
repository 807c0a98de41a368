// What formats/site/offline.py puts before the service worker.

interface Build {
  version: string;
  /** Each file's digest, by its name. */
  files: Record<string, string>;
  once_seen: string[];
}
declare const KEPT: Build;

/** A newer build, with the time at which the worker first heard of it. */
interface SeenBuild extends Build {
  since: number;
}

// TypeScript's library gives every worker the globals of a dedicated one.

declare const clients: Clients;
declare const registration: ServiceWorkerRegistration;
declare function skipWaiting(): Promise<void>;
declare function addEventListener<Name extends keyof ServiceWorkerGlobalScopeEventMap>(
  name: Name,
  listener: (event: ServiceWorkerGlobalScopeEventMap[Name]) => void,
): void;
