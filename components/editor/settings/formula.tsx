import { Braces } from 'lucide-react'
import { type ReactNode, useMemo, useRef } from 'react'
import { flushSync } from 'react-dom'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Textarea } from '@/components/ui/textarea'
import { ExpressionError, parseExpression, parseTemplate } from '@/lib/expression'
import { Picker } from '../picker'
import { useSession } from '../state/context'
import { MONO, SettingField, type SettingProps } from './controls'
import { type Readable, readableAt, readableAtAdmission, readableInScript } from './readable'
import { textOf, useScope, useSetting } from './scope'

interface FormulaSettingProps extends SettingProps {
  language: 'expression' | 'text'
  placeholder?: string
  /** Left empty, it is removed. */
  optional?: boolean
  rows?: 1 | 3
  /** A loop evaluates it after an iteration. */
  seesIteration?: boolean
}

/** An expression, or a text with `{{ expressions }}` in it. */
export function FormulaSetting({
  language,
  placeholder,
  optional,
  rows = 1,
  seesIteration,
  ...field
}: FormulaSettingProps): ReactNode {
  const { value, set } = useSetting(field.path)
  const area = useRef<HTMLTextAreaElement>(null)
  const source = textOf(value)
  // The checks parse a node's formulas only once the rest of its settings are right.
  const syntaxError = useMemo(() => syntaxErrorIn(source, language), [source, language])

  function insert(reference: string): void {
    if (!area.current) return
    const { selectionStart, selectionEnd, value: held } = area.current
    const before = held.slice(0, selectionStart)
    const isInCode = language === 'expression' || before.lastIndexOf('{{') > before.lastIndexOf('}}')
    const upToCaret = before + (isInCode ? reference : `{{ ${reference} }}`)
    flushSync(() => set(upToCaret + held.slice(selectionEnd)))
    area.current.focus()
    area.current.setSelectionRange(upToCaret.length, upToCaret.length)
  }

  return (
    <SettingField {...field} error={syntaxError}>
      <div className="relative">
        <Textarea
          ref={area}
          rows={rows}
          spellCheck={false}
          autoCapitalize="off"
          placeholder={placeholder}
          value={source}
          onChange={({ target }) => set(optional && !target.value ? undefined : target.value, 'typed')}
          onKeyDown={(event) => language === 'text' && event.key === 'Enter' && event.preventDefault()}
          className={cn(
            MONO,
            'field-sizing-content max-h-64 resize-none py-1.25 pr-8 leading-5',
            rows > 1 && 'min-h-18',
          )}
        />
        <InsertButton onInsert={insert} seesIteration={seesIteration} className="absolute top-0.5 right-0.5" />
      </div>
    </SettingField>
  )
}

function syntaxErrorIn(source: string, language: 'expression' | 'text'): string | undefined {
  try {
    if (source.trim()) (language === 'text' ? parseTemplate : parseExpression)(source)
    return undefined
  } catch (error) {
    if (error instanceof ExpressionError) return error.message
    throw error
  }
}

interface InsertButtonProps {
  onInsert(reference: string): void
  forScript?: boolean
  seesIteration?: boolean
  className?: string
}

export function InsertButton({ onInsert, forScript, seesIteration, className }: InsertButtonProps): ReactNode {
  const session = useSession()
  const { index } = useScope()

  function readable(): Readable[] {
    const node = session.file.nodes[index]?.id
    if (node === undefined) return readableAtAdmission(session.file)
    return forScript ? readableInScript(session.file, node) : readableAt(session.file, { node, seesIteration })
  }

  return (
    <Picker
      label="Data"
      placeholder="Search the data at this node"
      choices={() =>
        readable().map(({ source, ...choice }) => ({
          ...choice,
          label: source,
          mono: true,
          pick: () => onInsert(source),
        }))
      }
    >
      <Button variant="ghost" size="sm" iconOnly aria-label="Insert data" title="Insert data" className={className}>
        <Braces className="size-3.5" />
      </Button>
    </Picker>
  )
}
