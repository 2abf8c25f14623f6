// A setting that is an expression in the file, and is edited either as that or in a builder.
import { Code, Rows3 } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { toast } from 'sonner'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { FindingIcon } from '../problems'
import { FormulaSetting, type FormulaSettingProps } from '../settings/formula'
import { textOf, useSetting } from '../settings/scope'
import { Result, usePreview } from './result'

export interface BuilderProps<Model> {
  label: string
  model: Model
  seesIteration?: boolean
  onChange(model: Model, how?: 'typed'): void
}

export interface Builder<Model> {
  /** Undefined where the source does not fit. */
  read(source: string): Model | undefined
  write(model: Model): string
  /** Says which expressions fit. */
  misfit: string
  Form(props: BuilderProps<Model>): ReactNode
}

export type BuiltSettingProps = Omit<FormulaSettingProps, 'language'>

export function BuilderSetting<Model>({
  builder,
  ...setting
}: BuiltSettingProps & { builder: Builder<Model> }): ReactNode {
  const { path, label, help, optional, seesIteration, usage = 'value' } = setting
  const { value, error, warning, set } = useSetting(path)
  const source = textOf(value)
  // The model is kept, since a row that is half filled in cannot be read back from its source.
  const [built, setBuilt] = useState(() => ({ source, model: builder.read(source) }))
  const [isWritten, setIsWritten] = useState(false)
  if (built.source !== source && !isWritten) setBuilt({ source, model: builder.read(source) })
  const model = isWritten ? undefined : built.model
  const result = usePreview(model ? source : '', usage, seesIteration)
  const isUnfinished = result?.type === 'error' && result.isSyntax
  const complaint = isUnfinished ? 'Finish every row, or remove it.' : error
  const box = useRef<HTMLDivElement>(null)

  function change(next: Model, how?: 'typed'): void {
    const written = builder.write(next)
    setBuilt({ source: written, model: next })
    if (written !== source) set(optional && !written ? undefined : written, how)
  }

  function switchMode(): void {
    if (model) {
      flushSync(() => setIsWritten(true))
      box.current?.querySelector('textarea')?.focus()
    } else if (builder.read(source) || (built.source === source && built.model)) {
      setIsWritten(false)
    } else {
      toast.info('This expression does not fit the builder', { id: 'misfit', description: builder.misfit })
    }
  }

  const Icon = model ? Code : Rows3
  return (
    // Once it is typed in, an expression stays one, even while it happens to fit.
    <div ref={box} className="relative min-w-0" onChange={() => !model && setIsWritten(true)}>
      <Button
        variant="ghost"
        size="sm"
        className="absolute -top-1 right-0 z-10 -mr-1 h-6 px-1.5 pointer-coarse:h-7"
        onClick={switchMode}
      >
        <Icon />
        {model ? 'Use an expression' : 'Use the builder'}
      </Button>
      {model ? (
        <fieldset
          aria-label={`${label} builder`}
          data-setting={path.join('.')}
          className="grid min-w-0 grid-cols-1 gap-1.5"
        >
          <p className="font-medium">{label}</p>
          <builder.Form {...{ label, model, seesIteration }} onChange={change} />
          {complaint ? (
            <p role="alert" className="wrap-anywhere flex gap-1 text-xs text-danger">
              <FindingIcon isWarning={false} className="mt-px" />
              {complaint}
            </p>
          ) : (
            <Result result={result} usage={usage} />
          )}
          {(warning || help) && (
            <p className={cn('wrap-anywhere text-xs', warning ? 'text-warning' : 'text-muted-foreground')}>
              {warning ?? help}
            </p>
          )}
        </fieldset>
      ) : (
        <FormulaSetting language="expression" {...setting} />
      )}
    </div>
  )
}
