// The expressions of one field. Each stays out of the way until it is asked for.

import { X } from 'lucide-react'
import { type ReactNode, useMemo, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { useFormViewer } from '@/components/forms/viewer'
import type { PreviewData } from '@/lib/expression/preview'
import { objectOf, type Shape } from '@/lib/expression/shape'
import { exampleValues } from '@/lib/nodes/examples'
import { takesSetting } from '@/lib/nodes/form/schema'
import { PERSON, shapeOfFields } from '@/lib/nodes/shapes'
import { isObject, type JsonObject } from '@/lib/value'
import { readAt, type SettingPath } from '@/lib/workflow/setting-path'
import { GivenData, useData } from '../data/data-context'
import { TextSetting } from '../settings/controls'
import { FormulaSetting } from '../settings/formula'
import { AddButton, IconButton } from '../settings/list'
import { listOf, textOf, useScope } from '../settings/scope'
import { useEditor } from '../state/context'
import { ColumnTotals } from './column-totals'
import { isAmount } from './field-types'
import { usableFields } from './usable-fields'

const formulas = {
  default: {
    label: 'Default',
    placeholder: '"Text in quotes", 1 or today()',
    help: 'What it holds until it is changed.',
  },
  compute: {
    label: 'Computed as',
    placeholder: '#.quantity * #.price',
    help: 'The form works it out, and shows it read-only.',
  },
  showIf: { label: 'Show if', placeholder: '#.amount > 500', help: 'While this is false, it is not asked for.' },
}

type FormulaName = keyof typeof formulas

export function FieldLogic({ path, field }: { path: SettingPath; field: JsonObject }): ReactNode {
  const { index, write } = useScope()
  const isInput = useEditor(({ history }) => history.present.file.nodes[index]?.kind === 'input')
  const [asked, setAsked] = useState<FormulaName[]>([])
  const element = useRef<HTMLDivElement>(null)
  const isInRow = path.length > 2
  const root = isInRow ? 'item' : 'form'
  const { own, withRequest } = useFormData(isInRow ? path.slice(0, 2) : undefined)
  const type = textOf(field.type)
  const rules = listOf(field.rules)

  const names = Object.keys(formulas) as FormulaName[]
  const shown = names.filter((name) => name in field || (asked.includes(name) && takesSetting(type, name)))
  const hasValueFormula = 'default' in field || 'compute' in field
  const offered = names.filter(
    (name) => !shown.includes(name) && takesSetting(type, name) && (name === 'showIf' || !hasValueFormula),
  )

  function reveal(setting: string, change: () => void): void {
    flushSync(change)
    element.current?.querySelector<HTMLElement>(`[data-setting$=".${setting}"] textarea`)?.focus()
  }

  function addRule(): void {
    reveal(`rules.${rules.length}.check`, () => write([...path, 'rules'], [...rules, { check: '', message: '' }]))
  }

  return (
    <div ref={element} className="grid grid-cols-1 gap-3">
      {shown.map((name) => (
        <GivenData key={name} data={name === 'default' && isInput && !isInRow ? withRequest : own}>
          {/* biome-ignore lint/a11y/noStaticElementInteractions: so that emptying it does not take it from under the caret */}
          <div onFocus={() => setAsked((held) => (held.includes(name) ? held : [...held, name]))}>
            <FormulaSetting
              {...formulas[name]}
              path={[...path, name]}
              placeholder={formulas[name].placeholder.replaceAll('#', root)}
              language="expression"
              usage={name === 'showIf' ? 'condition' : 'value'}
              optional
            />
            {name === 'compute' && !field.compute && !isInRow && isAmount(type) && (
              <ColumnTotals onPick={(formula) => reveal(name, () => write([...path, name], formula))} />
            )}
          </div>
        </GivenData>
      ))}
      <GivenData data={own}>
        {rules.map((_, place) => {
          const title = `Rule ${place + 1}`
          const remove = (): void => write([...path, 'rules'], rules.length > 1 ? rules.toSpliced(place, 1) : undefined)
          return (
            <fieldset
              key={title}
              aria-label={title}
              className="relative grid min-w-0 grid-cols-1 gap-3 border-l-2 pl-3"
            >
              <FormulaSetting
                path={[...path, 'rules', place, 'check']}
                label="Must be true"
                language="expression"
                usage="condition"
                placeholder={`${root}.end >= ${root}.start`}
              />
              <TextSetting
                path={[...path, 'rules', place, 'message']}
                label="Message if it is not"
                maxLength={500}
                onChange={({ target }) => write([...path, 'rules', place, 'message'], target.value, 'typed')}
              />
              <IconButton icon={X} label="Remove rule" className="absolute -top-1.5 right-0" onClick={remove} />
            </fieldset>
          )
        })}
      </GivenData>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {offered.map((name) => (
          <AddButton key={name} onClick={() => reveal(name, () => setAsked([...asked, name]))}>
            {name === 'compute' ? 'Compute' : formulas[name].label}
          </AddButton>
        ))}
        {takesSetting(type, 'rules') && <AddButton onClick={addRule}>Rule</AddButton>}
      </div>
    </div>
  )
}

/** What a form's expressions see, with example values. `lines` is the path of the field whose row they are in. */
function useFormData(lines: SettingPath | undefined): { own: PreviewData; withRequest: PreviewData } {
  const { settings } = useScope()
  const { roots, now } = useData()
  const viewer = useFormViewer()
  const columns = lines && readAt(settings, [...lines, 'fields'])
  const linesName = textOf(lines && readAt(settings, [...lines, 'name']))
  return useMemo(() => {
    const [fields, rowFields] = [usableFields(settings.fields), usableFields(columns)]
    const form = exampleValues(fields)
    const item = readAt(form, [linesName, 0]) ?? exampleValues(rowFields)
    const shapes: Record<string, Shape> = {
      form: shapeOfFields(fields),
      ...(columns !== undefined && { item: shapeOfFields(rowFields) }),
      request: objectOf({ requester: PERSON }),
    }
    const sample = { form, ...(columns !== undefined && { item }), request: { requester: { ...viewer } } }
    const withForm: Shape = {
      ...roots,
      fields: new Map([['form', shapeOfFields(fields)], ...(roots.fields ?? [])]),
      sample: { ...(isObject(roots.sample) && roots.sample), form },
    }
    return {
      own: { roots: { ...objectOf(shapes), sample }, now, isFromRun: false },
      withRequest: { roots: withForm, now, isFromRun: false },
    }
  }, [settings.fields, columns, linesName, viewer, roots, now])
}
