import { Maximize2, Minimize2 } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { cn } from '@/components/ui/cn'
import { Spinner } from '@/components/ui/spinner'
import { Textarea } from '@/components/ui/textarea'
import { MONO, SettingField, type SettingProps } from '../settings/controls'
import { InsertButton } from '../settings/formula'
import { IconButton } from '../settings/list'
import { textOf, useSetting } from '../settings/scope'
import { useEditor } from '../state/context'
import { CodeEditor, type CodeHandle, useMonaco } from './code-editor'
import { missingParameter } from './parameters'

export function CodeSetting(field: SettingProps): ReactNode {
  const { value, error, set } = useSetting(field.path)
  const monaco = useMonaco()
  const { modules } = useEditor((state) => state.catalog)
  const [isEnlarged, setIsEnlarged] = useState(false)
  const handle = useRef<CodeHandle>(null)

  function insert(text: string): void {
    const editor = handle.current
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
          value={textOf(value)}
          onChange={({ target }) => set(target.value, 'typed')}
        />
      </SettingField>
    )
  }
  return (
    <SettingField {...field}>
      <div className="absolute -top-1 right-0 flex">
        <InsertButton forScript onInsert={insert} />
        <IconButton
          icon={isEnlarged ? Minimize2 : Maximize2}
          label={isEnlarged ? 'Shrink the editor' : 'Enlarge the editor'}
          onClick={() => setIsEnlarged(!isEnlarged)}
        />
      </div>
      {/* The panel widens for `data-enlarged`. */}
      <div
        data-enlarged={isEnlarged || undefined}
        className={cn(
          'relative grid place-items-center rounded-md border bg-background focus-within:border-ring',
          error ? 'border-danger' : 'border-input',
          isEnlarged ? 'h-[max(20rem,100dvh-20rem)]' : 'h-64',
        )}
      >
        {monaco ? (
          <CodeEditor
            monaco={monaco}
            label={field.label}
            code={textOf(value)}
            modules={modules}
            handle={handle}
            onChange={(code) => set(code, 'typed')}
          />
        ) : (
          <Spinner label="Loading the code editor" />
        )}
      </div>
    </SettingField>
  )
}
