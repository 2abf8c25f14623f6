// Monaco is bundled apart from the app (scripts/steps/monaco.mjs), and fetched when the first script is opened.
import type * as MonacoModule from 'monaco-editor'
import type { Catalog } from '@/lib/workflow/catalog'

export type Monaco = Pick<typeof MonacoModule, 'editor' | 'typescript'>

const FOLDER = '/monaco'
/** TypeScript's ModuleDetectionKind.Force, which Monaco does not export. */
const EVERY_FILE_IS_A_MODULE = 3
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
  monaco.typescript.typescriptDefaults.setDiagnosticsOptions({ noSuggestionDiagnostics: true })
  return monaco
}

let described: Catalog['modules'] | undefined

/** A script has the language, a console and the shared modules, and nothing of a browser or of Node. */
export function describeSandbox({ typescript }: Monaco, modules: Catalog['modules']): void {
  // New options restart the language's worker.
  if (modules === described) return
  described = modules
  const { typescriptDefaults, ScriptTarget, ModuleKind, ModuleResolutionKind } = typescript
  const files = Object.entries(modules).map(([name, content]) => ({
    name,
    content,
    filePath: `file:///modules/${name}.ts`,
  }))
  typescriptDefaults.setExtraLibs([{ content: SANDBOX_GLOBALS, filePath: 'sandbox.d.ts' }, ...files])
  typescriptDefaults.setCompilerOptions({
    target: ScriptTarget.ESNext,
    module: ModuleKind.ESNext,
    moduleResolution: ModuleResolutionKind.NodeJs,
    moduleDetection: EVERY_FILE_IS_A_MODULE,
    baseUrl: 'file:///',
    paths: Object.fromEntries(files.map(({ name, filePath }) => [name, [filePath]])),
    lib: ['es2023'],
    strict: false,
    allowNonTsExtensions: true,
  })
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
    // The light theme's own green is too faint on our grey.
    rules: isDark ? [] : ['number', 'comment'].map((token) => ({ token, foreground: '066b46' })),
    colors: { 'editor.background': clear, 'editorGutter.background': clear, focusBorder: clear },
  })
  editor.setTheme('throughline')
}
