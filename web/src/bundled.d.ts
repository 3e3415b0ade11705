/** What `bundle.ts` puts into the page. */
declare const BUNDLED: {
  /** The engine, gzipped, in base 64. */
  engine: string;
  /** Tells this build of the engine from all others. */
  build: string;
  worker: string;
  scripts: { name: string; text: string }[];
};

declare module "*.css";
