// Monaco is large and seldom changes, so it is bundled once, and not by Next on every build.
import { root, step } from './shell.mjs'
import { fingerprint, unlessStamped } from './stamp.mjs'

const ENTRY = 'scripts/steps/monaco-entry.mjs'

export async function ensureMonaco() {
  const wanted = fingerprint([ENTRY, 'scripts/steps/monaco.mjs', 'node_modules/monaco-editor/package.json'])
  await unlessStamped('public/monaco/.built', wanted, () =>
    step('Bundling the code editor', async () => {
      const { build } = await import('esbuild')
      await build({
        absWorkingDir: root,
        entryPoints: {
          monaco: ENTRY,
          'editor.worker': 'monaco-editor/editor/editor.worker.js',
          'ts.worker': 'monaco-editor/languages/features/typescript/ts.worker.js',
        },
        outdir: 'public/monaco',
        bundle: true,
        minify: true,
        format: 'esm',
        loader: { '.ttf': 'file' },
        logLevel: 'error',
      })
    }),
  )
}
