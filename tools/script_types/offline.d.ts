// What formats/site/offline.py puts before the service worker.

declare const VERSION: string;
declare const FILES: string[];

// TypeScript's library gives every worker the globals of a dedicated one.

declare const clients: Clients;
declare function skipWaiting(): Promise<void>;
declare function addEventListener<Name extends keyof ServiceWorkerGlobalScopeEventMap>(
  name: Name,
  listener: (event: ServiceWorkerGlobalScopeEventMap[Name]) => void,
): void;
