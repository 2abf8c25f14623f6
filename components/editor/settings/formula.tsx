import type { ReactNode } from 'react'
import type { Usage } from '@/lib/expression/preview'
import type { Language } from '@/lib/expression/tokens'
import { FormulaInput } from '../formula/formula-input'
import { Result, usePreview } from '../formula/result'
import { SettingField, type SettingProps } from './controls'
import { textOf, useSetting } from './scope'

export interface FormulaSettingProps extends SettingProps {
  language: Language
  /** How its result is shown, where that is not as a plain value or text. */
  usage?: Usage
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
  usage = language === 'text' ? 'text' : 'value',
  placeholder,
  optional,
  rows = 1,
  seesIteration,
  ...field
}: FormulaSettingProps): ReactNode {
  const { value, error, set } = useSetting(field.path)
  const source = textOf(value)
  const result = usePreview(source, usage, seesIteration)
  const failure = result?.type === 'error' ? result : undefined
  // The checks parse a node's formulas only once the rest of its settings are right.
  const syntaxError = failure?.isSyntax ? failure.message : undefined

  return (
    <SettingField {...field} error={syntaxError}>
      <FormulaInput
        {...{ language, source, placeholder, seesIteration }}
        label={field.label}
        isTall={rows > 1}
        errorAt={failure?.position}
        onChange={(next, how) => set(optional && !next ? undefined : next, how)}
      >
        {!syntaxError && !error && <Result result={result} usage={usage} />}
      </FormulaInput>
    </SettingField>
  )
}
