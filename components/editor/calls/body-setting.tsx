import { createContext, type ReactNode, use, useMemo } from 'react'
import { Field } from '@/components/ui/field'
import { toText } from '@/lib/expression/text-form'
import { ANY_TYPE, blankEntry, type Entry, isEmpty, readStructure, writeEntry } from '@/lib/nodes/call/entries'
import type { BodyType, Operation } from '@/lib/nodes/call/operation'
import { own } from '@/lib/value'
import { type Builder, type BuilderProps, BuilderSetting } from '../formula/builder-setting'
import { FormulaInput } from '../formula/formula-input'
import { ObjectSetting } from '../formula/object-setting'
import { ChoiceSetting } from '../settings/controls'
import { FormulaSetting } from '../settings/formula'
import { textOf, useSetting } from '../settings/scope'
import { EntryContent } from './entry-field'

type Body = NonNullable<Operation['body']>

const PATH = ['body']
const BodyContext = createContext(ANY_TYPE)

const bodyLooks: Record<BodyType, { label: string; help: string }> = {
  json: { label: 'JSON', help: 'It is sent as JSON.' },
  form: { label: 'Form', help: 'It is sent as a URL-encoded form.' },
  multipart: { label: 'Form with files', help: 'It is sent as multipart/form-data.' },
  text: { label: 'Text', help: 'It is sent as it is.' },
  file: { label: 'File', help: 'The bytes of the file are sent.' },
}
const typeLabels = Object.fromEntries(Object.entries(bodyLooks).map(([type, { label }]) => [type, label]))

/** For a call that no description says anything of. */
export function FreeBodySetting(): ReactNode {
  const { value, set } = useSetting(['bodyType'])
  const as = own(bodyLooks, textOf(value)) ? (value as BodyType) : 'json'
  const body = useMemo((): Body => ({ as, type: as === 'text' || as === 'file' ? as : 'any', required: false }), [as])
  return (
    <>
      <ChoiceSetting
        path={['bodyType']}
        label="Sent as"
        options={typeLabels}
        fallback="json"
        onChoose={(next) => set(next === 'json' ? undefined : next)}
      />
      <BodySetting key={as} body={body} />
    </>
  )
}

export function BodySetting({ body }: { body: Body }): ReactNode {
  const builder = useMemo(() => builderFor(body), [body])
  const help = [body.description, bodyLooks[body.as].help].filter(Boolean).join(' · ')
  const setting = { path: PATH, label: 'Body', optional: true, help }
  if (body.type === 'file') return <FormulaSetting {...setting} language="expression" placeholder="input.receipt" />
  if (body.type === 'any') return <ObjectSetting {...setting} placeholder="{ amount: input.amount }" />
  return (
    <BodyContext value={body}>
      <BuilderSetting {...setting} builder={builder} rows={3} />
    </BodyContext>
  )
}

function builderFor(body: Body): Builder<Entry> {
  const isStructure = blankEntry(body).kind !== 'text'
  return {
    read(source) {
      if (!source.trim()) return blankEntry(body)
      return isStructure ? readStructure(source, body) : { kind: 'text', text: toText(source, body.type) }
    },
    write: (entry) => (isEmpty(entry) && !(body.required && isStructure) ? '' : writeEntry(entry, body)),
    misfit: 'It takes an object or a list that is written out, without spreads, computed keys or comments.',
    Form: BodyForm,
  }
}

function BodyForm({ model, onChange }: BuilderProps<Entry>): ReactNode {
  const type = use(BodyContext)
  if (model.kind !== 'text') {
    return (
      <div className="rounded-lg border p-3">
        <EntryContent type={type} entry={model} onChange={onChange} />
      </div>
    )
  }
  return (
    <Field label={<span className="sr-only">Text of the body</span>} className="gap-0">
      <FormulaInput
        label="Body"
        language="text"
        isTall
        source={model.text}
        onChange={(text, how) => onChange({ kind: 'text', text }, how)}
      />
    </Field>
  )
}
