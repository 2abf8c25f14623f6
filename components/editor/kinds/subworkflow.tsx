import { ArrowUpRight } from 'lucide-react'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import type { Field } from '@/lib/nodes/fields'
import { type JsonObject, own } from '@/lib/value'
import type { CallableWorkflow } from '@/lib/workflow/catalog'
import { fieldLooks } from '../form-builder/field-types'
import { ObjectSetting } from '../formula/object-setting'
import { ChoiceSetting } from '../settings/controls'
import { textOf, useScope } from '../settings/scope'
import { startingInput } from '../settings/starting-input'
import { useEditor, useSession } from '../state/context'
import type { KindView } from './view'

export const subworkflow: KindView = {
  group: 'Steps',
  summary: ({ workflow }, { workflows }) => {
    const key = textOf(workflow)
    return key ? `Runs ${own(workflows, key)?.name ?? key}` : 'No workflow yet'
  },
  Form: SubworkflowForm,
}

function SubworkflowForm({ config }: { config: JsonObject }): ReactNode {
  const session = useSession()
  const { write } = useScope()
  const { workflows } = useEditor((state) => state.catalog)
  const key = textOf(config.workflow)
  const called = own(workflows, key)
  const others = Object.entries(workflows)
    .filter(([other]) => other !== session.file.key)
    .sort(([, one], [, other]) => one.name.localeCompare(other.name))
  const isNameShared = (name: string): boolean => others.filter(([, other]) => other.name === name).length > 1
  const options = others.map(([other, { name }]) => [other, isNameShared(name) ? `${name} (${other})` : name])
  const prompt =
    others.length > 0 ? 'Choose a published workflow.' : 'No other workflow is published yet. Publish one first.'

  return (
    <>
      <ChoiceSetting
        path={['workflow']}
        label="Workflow"
        options={Object.fromEntries(options)}
        error={key ? undefined : prompt}
      />
      {called && <CalledVersion workflowKey={key} called={called} />}
      <ObjectSetting
        path={['input']}
        label="Input"
        optional
        placeholder="{ amount: input.amount }"
        help="It fills in that workflow's form."
      />
      {called && called.fields.length > 0 && !textOf(config.input).trim() && (
        <Button
          size="sm"
          className="-mt-2 w-fit"
          onClick={() => write(['input'], startingInput(called.fields, session.file))}
        >
          Start from its fields
        </Button>
      )}
    </>
  )
}

function CalledVersion({ workflowKey, called }: { workflowKey: string; called: CallableWorkflow }): ReactNode {
  return (
    <section aria-label="Called version" className="rounded-lg border text-xs">
      <div className="flex h-8 items-center justify-between gap-2 rounded-t-lg border-b bg-muted px-3">
        <h3 className="font-medium">Publishing freezes version {called.version}</h3>
        <Link
          href={`/workflows/${workflowKey}`}
          aria-label={`Open ${called.name}`}
          className="flex items-center gap-0.5 rounded-sm font-medium text-link hover:underline"
        >
          Open
          <ArrowUpRight aria-hidden className="size-3.5" />
        </Link>
      </div>
      {called.fields.length === 0 ? (
        <p className="px-3 py-2 text-muted-foreground">Its form has no fields, so it takes any object.</p>
      ) : (
        <ul aria-label="Its form's fields" className="grid grid-cols-1 gap-1.5 px-3 py-2">
          {called.fields.map((field) => (
            <li key={field.name} className="flex justify-between gap-3">
              <code className="truncate font-mono">{field.name}</code>
              <span className="shrink-0 text-muted-foreground">{describeField(field)}</span>
            </li>
          ))}
        </ul>
      )}
    </section>
  )
}

function describeField({ type, required, compute }: Field): string {
  if (type === 'section') return 'Section, takes no value'
  if (compute) return `${fieldLooks[type].label}, computed`
  return `${fieldLooks[type].label}, ${required ? 'required' : 'optional'}`
}
