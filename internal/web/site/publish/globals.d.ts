// What worker.js and offline.js are given by the site's writer, by Go, and by the engine.

/** The site's folder, from the script's own. */
declare const root: string;
/** The large files by their names, which stay the same from one version to the next. */
declare const downloads: Record<string, { path: string; bytes: number }>;
/** The names of those that every visit needs: the engine, and then its first tables. */
declare const firstLoad: string[];
/** The folder of the page's files. */
declare const version: string;
/** The text of index.html and of each of those files by its path, as JSON, gzipped, in base 64. */
declare const packedPage: string;

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare function exitgridHear(message: unknown): void;
