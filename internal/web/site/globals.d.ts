// What worker.js and offline.js are given by the site's writer, by Go, and by the engine.

/** Each file's digest, as fetch takes it for "integrity". */
declare const digests: Record<string, string>;
/** The files that every visit needs. */
declare const firstLoad: string[];

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare function exitgridHear(message: unknown): void;
