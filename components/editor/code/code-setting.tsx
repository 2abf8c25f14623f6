import { type ReactNode, useMemo, useRef } from 'react'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Spinner } from '@/components/ui/spinner'
import { Textarea } from '@/components/ui/textarea'
import { declareData } from '@/lib/expression/script/types'
import { forScript, useData } from '../data/data-context'
import { InsertButton } from '../data/insert-button'
import { useInsertTarget } from '../data/insert-target'
import { useIsPanelWide } from '../panel/use-panel-width'
import { MONO, SettingField, type SettingProps } from '../settings/controls'
import { textOf, useSetting } from '../settings/scope'
import { useEditor } from '../state/context'
import { CodeEditor, type CodeHandle, useMonaco } from './code-editor'
import { missingParameter, missingType } from './parameters'

export function CodeSetting(field: SettingProps): ReactNode {
  const { value, error, set } = useSetting(field.path)
  const monaco = useMonaco()
  const { modules } = useEditor((state) => state.catalog)
  const isWide = useIsPanelWide()
  const { roots } = useData()
  const types = useMemo(() => declareData(forScript(roots)), [roots])
  const target = useInsertTarget({ label: field.label, isScript: true, insert })
  const code = textOf(value)
  const untypedAt = missingType(code)
  const handle = useRef<CodeHandle>(null)

  function insert(text: string, at?: { x: number; y: number }): void {
    const editor = handle.current
    const dropped = at && editor?.getTargetAtClientPoint(at.x, at.y)?.position
    if (dropped) editor?.setPosition(dropped)
    const [range, model] = [editor?.getSelection(), editor?.getModel()]
    if (!editor || !range || !model) return
    editor.executeEdits('insert', [{ range, text, forceMoveMarkers: true }])
    const missing = missingParameter(model.getValue(), text)
    if (missing) {
      const { lineNumber, column } = model.getPositionAt(missing.offset)
      const place = { startLineNumber: lineNumber, startColumn: column, endLineNumber: lineNumber, endColumn: column }
      editor.executeEdits('insert', [{ range: place, text: missing.text }])
    }
    editor.focus()
  }

  if (monaco === 'unavailable') {
    return (
      <SettingField {...field} help="The code editor could not be loaded. Reload the page to try again.">
        <Textarea
          rows={14}
          spellCheck={false}
          className={MONO}
          value={code}
          onChange={(event) => set(event.target.value, 'typed')}
        />
      </SettingField>
    )
  }
  return (
    <SettingField {...field}>
      <div className="absolute -top-1 right-0 flex">
        {untypedAt !== undefined && (
          <Button
            variant="ghost"
            size="sm"
            title="Completes fields, and underlines misspelt ones"
            onClick={() => set(`${code.slice(0, untypedAt)}: Data${code.slice(untypedAt)}`)}
          >
            Add types
          </Button>
        )}
        <InsertButton isScript onInsert={insert} />
      </div>
      <div
        {...target}
        className={cn(
          'relative grid place-items-center rounded-md border bg-background focus-within:border-ring',
          error ? 'border-danger' : 'border-input',
          isWide ? 'h-[max(18rem,100dvh-26rem)]' : 'h-64',
        )}
      >
        {monaco ? (
          <CodeEditor
            monaco={monaco}
            label={field.label}
            code={code}
            types={types}
            modules={modules}
            handle={handle}
            onChange={(typed) => set(typed, 'typed')}
          />
        ) : (
          <Spinner label="Loading the code editor" />
        )}
      </div>
    </SettingField>
  )
}
