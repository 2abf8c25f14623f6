// Knip finds Next's pages and routes, the tests, and whatever the scripts in package.json run. The rest is named here.
// A `!` marks what ships, which is all that `knip --production` counts as a use.
import { serverBundle } from './scripts/steps/build.mjs'

export default {
  entry: [
    ...Object.values(serverBundle.entryPoints).map((file) => `${file}!`),
    // Bundled for the browser.
    'scripts/steps/monaco-entry.mjs',
    // Run by hand, as CONTRIBUTING.md says.
    'scripts/keep-data-folder.ts',
    // Started by the benchmarks.
    'bench/servers/{adder,floor}.mjs',
  ],
  project: [
    '{app,bin,components,lib}/**/*.{ts,tsx,css}!',
    '!**/testing/**!',
    '{bench,e2e,scripts}/**/*.{ts,mjs}',
    'prisma/*.prisma',
    // A package of its own, which is installed only for the benchmark.
    '!bench/dbos/**',
  ],
  // Programs of the system, which tests run.
  ignoreBinaries: ['openssl', 'prlimit'],
}
