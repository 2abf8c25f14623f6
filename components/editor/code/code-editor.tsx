import type { editor } from 'monaco-editor'
import { useTheme } from 'next-themes'
import { type ReactNode, type RefObject, useEffect, useEffectEvent, useRef, useState } from 'react'
import type { Catalog } from '@/lib/workflow/catalog'
import { applyTheme, describeSandbox, loadMonaco, type Monaco } from './load-monaco'

export type CodeHandle = editor.IStandaloneCodeEditor

interface CodeEditorProps {
  monaco: Monaco
  label: string
  code: string
  /** What it can import. */
  modules: Catalog['modules']
  /** Declarations that it sees besides. */
  types?: string
  handle: RefObject<CodeHandle | null>
  onChange(code: string): void
}

const options: editor.IStandaloneEditorConstructionOptions = {
  language: 'typescript',
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontSize: 12,
  lineHeight: 20,
  tabSize: 2,
  wordWrap: 'on',
  wrappingIndent: 'indent',
  folding: false,
  dropIntoEditor: { enabled: false },
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  overviewRulerLanes: 0,
  occurrencesHighlight: 'off',
  padding: { top: 8, bottom: 8 },
  renderLineHighlight: 'none',
  scrollBeyondLastLine: false,
  scrollbar: {
    alwaysConsumeMouseWheel: false,
    useShadows: false,
    verticalScrollbarSize: 8,
    horizontalScrollbarSize: 8,
  },
  stickyScroll: { enabled: false },
}

/** Undefined while it loads. */
export function useMonaco(): Monaco | 'unavailable' | undefined {
  const [monaco, setMonaco] = useState<Monaco | 'unavailable'>()
  useEffect(() => {
    loadMonaco().then(setMonaco, () => setMonaco('unavailable'))
  }, [])
  return monaco
}

export function CodeEditor({ monaco, label, code, modules, types, handle, onChange }: CodeEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null)
  /** The code that the editor and the draft last agreed on. */
  const agreed = useRef(code)
  const report = useEffectEvent(onChange)
  const { resolvedTheme } = useTheme()

  useEffect(() => applyTheme(monaco, resolvedTheme === 'dark'), [monaco, resolvedTheme])
  useEffect(() => {
    describeSandbox(monaco, modules)
    const added = types === undefined ? undefined : monaco.typescript.typescriptDefaults.addExtraLib(types, 'data.d.ts')
    return () => added?.dispose()
  }, [monaco, modules, types])

  useEffect(() => {
    if (!host.current) return
    const { fontFamily } = getComputedStyle(host.current)
    const created = monaco.editor.create(host.current, {
      ...options,
      value: agreed.current,
      ariaLabel: label,
      fontFamily,
    })
    created.onDidChangeModelContent(({ isFlush }) => {
      if (isFlush) return
      agreed.current = created.getValue()
      report(agreed.current)
    })
    void document.fonts.ready.then(monaco.editor.remeasureFonts)
    handle.current = created
    return () => created.dispose()
  }, [monaco, label, handle])

  useEffect(() => {
    if (code === agreed.current) return
    agreed.current = code
    handle.current?.setValue(code)
  }, [code, handle])

  // `nokey` keeps the canvas from taking keys that are typed here.
  return <div ref={host} className="nokey absolute inset-0 font-mono" />
}
