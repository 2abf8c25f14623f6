import { useQueryClient } from '@tanstack/react-query'
import { ExternalLink } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { Input } from '@/components/ui/input'
import { Loaded } from '@/components/ui/loaded'
import { Switch } from '@/components/ui/switch'
import { changePublicFormAction } from '@/lib/actions/triggers'
import { limits } from '@/lib/limits'
import { hasCode } from '@/lib/queries/client'
import { publicFormKey, usePublicForm } from '@/lib/queries/triggers'
import { useChange } from '@/lib/queries/use-change'
import type { PublicFormSettings } from '@/lib/server/services/triggers/views'
import type { JsonObject } from '@/lib/value'
import { useEditor, useSession } from '../state/context'
import { Arrivals } from './arrivals'
import { CopyField, Renew, showSwitched } from './parts'

const rates = [
  { name: 'perAddressAndHour', label: 'Tries an hour from one address' },
  { name: 'perHour', label: 'Submissions an hour in all' },
] as const

export function PublicFormSection(): ReactNode {
  const session = useSession()
  const client = useQueryClient()
  const { key, liveVersion } = useEditor(({ summary }) => summary)
  const form = usePublicForm(key, liveVersion)
  const change = useChange((changes: JsonObject) => changePublicFormAction(key, changes), {
    onSuccess: (settings) => {
      client.setQueryData(publicFormKey(key, liveVersion), settings)
      showSwitched(session, 'public_form', settings.isOn)
    },
  })
  const isOvercome = form.data?.obstacle === null && hasCode(change.error, 'cannot_be_public')

  return (
    <section aria-label="Public form" className="grid grid-cols-1 gap-3">
      <Field
        inline
        label="Start by a public form"
        help="Anybody with the link can fill in the live version's form, without signing in."
        error={isOvercome ? undefined : change.error?.message}
      >
        <Switch
          disabled={!form.data}
          checked={form.data?.isOn ?? false}
          onCheckedChange={(isOn) => change.mutate({ isOn })}
        />
      </Field>
      {(form.data?.isOn || form.error) && (
        <Loaded query={form}>
          {(settings) => (
            <>
              {settings.obstacle && (
                <Callout tone="warning" title="The form is closed">
                  {settings.obstacle}
                </Callout>
              )}
              <CopyField
                label="Link"
                value={settings.url ?? ''}
                help={`Takes ${settings.perHour} an hour, and ${settings.perAddressAndHour} from one address.`}
              />
              <div className="flex flex-wrap gap-2">
                <Button asChild size="sm">
                  <a href={settings.url ?? ''} target="_blank" rel="noreferrer">
                    <ExternalLink />
                    Open
                  </a>
                </Button>
                <LimitsDialog workflow={key} settings={settings} />
                <Renew what="link" onConfirm={() => change.mutateAsync({ renew: 'url' })} />
              </div>
              <Arrivals source="public_form" title="Recent submissions" />
            </>
          )}
        </Loaded>
      )}
    </section>
  )
}

function LimitsDialog({ workflow, settings }: { workflow: string; settings: PublicFormSettings }): ReactNode {
  const change = useChange((read: ReadControl) =>
    changePublicFormAction(workflow, Object.fromEntries(rates.map(({ name }) => [name, Number(read(name))]))),
  )
  return (
    <FormDialog
      trigger={<Button size="sm">Limits</Button>}
      title="Limits of the public form"
      description="People in one office often share an address."
      submitLabel="Save"
      change={change}
    >
      {() =>
        rates.map(({ name, label }) => (
          <Field key={name} label={label}>
            <Input
              name={name}
              type="number"
              required
              min={1}
              max={limits.publicForm[name].max}
              defaultValue={settings[name]}
            />
          </Field>
        ))
      }
    </FormDialog>
  )
}
