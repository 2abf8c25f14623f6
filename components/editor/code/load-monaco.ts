// Monaco is bundled apart from the app (scripts/steps/monaco.mjs), and fetched when the first script is opened.
import type * as MonacoModule from 'monaco-editor'

export type Monaco = Pick<typeof MonacoModule, 'editor' | 'typescript'>

const FOLDER = '/monaco'
const SANDBOX_GLOBALS = `declare const console: Record<'log' | 'info' | 'debug' | 'warn' | 'error', (...values: unknown[]) => void>`

let loading: Promise<Monaco> | undefined

export function loadMonaco(): Promise<Monaco> {
  loading ??= load().catch((error) => {
    loading = undefined
    throw error
  })
  return loading
}

async function load(): Promise<Monaco> {
  const getWorker = (_: string, label: string): Worker =>
    new Worker(`${location.origin}${FOLDER}/${label === 'typescript' ? 'ts' : 'editor'}.worker.js`, { type: 'module' })
  Object.assign(globalThis, { MonacoEnvironment: { getWorker } })

  const script = `${FOLDER}/monaco.js`
  const [monaco]: [Monaco, unknown] = await Promise.all([import(/* turbopackIgnore: true */ script), loadStyles()])
  const { typescriptDefaults, ScriptTarget, ModuleKind } = monaco.typescript
  // A script has the language and a console, and nothing of a browser or of Node.
  typescriptDefaults.setCompilerOptions({
    target: ScriptTarget.ESNext,
    module: ModuleKind.ESNext,
    lib: ['es2023'],
    strict: false,
    allowNonTsExtensions: true,
  })
  typescriptDefaults.setDiagnosticsOptions({ noSuggestionDiagnostics: true })
  typescriptDefaults.addExtraLib(SANDBOX_GLOBALS, 'sandbox.d.ts')
  return monaco
}

function loadStyles(): Promise<unknown> {
  return new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement('link'), {
        rel: 'stylesheet',
        href: `${FOLDER}/monaco.css`,
        onload,
        onerror,
      }),
    )
  })
}

export function applyTheme({ editor }: Monaco, isDark: boolean): void {
  const clear = '#00000000'
  editor.defineTheme('throughline', {
    base: isDark ? 'vs-dark' : 'vs',
    inherit: true,
    rules: [],
    colors: { 'editor.background': clear, 'editorGutter.background': clear, focusBorder: clear },
  })
  editor.setTheme('throughline')
}
