import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Field } from '@/components/ui/field'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import type { FormErrors } from '@/components/ui/form-errors'
import { Input } from '@/components/ui/input'
import { Select } from '@/components/ui/select'
import { changeWebhookAction } from '@/lib/actions/triggers'
import { limits } from '@/lib/limits'
import { useChange } from '@/lib/queries/use-change'
import type { WebhookView } from '@/lib/server/services/triggers/views'
import type { JsonObject } from '@/lib/value'
import {
  algorithms,
  type DeliveryId,
  encodings,
  type Scheme,
  schemes,
  type Verification,
  verificationSchema,
  type WebhookSettings,
} from '@/lib/workflow/webhook'
import { MONO } from '../settings/controls'

interface WebhookDialogProps {
  workflow: string
  settings: WebhookSettings
  onChanged(view: WebhookView): void
  /** A secret of ours that is on screen no longer holds. */
  onSecretGiven(): void
}

export function WebhookDialog({ workflow, settings, onChanged, onSecretGiven }: WebhookDialogProps): ReactNode {
  const change = useChange(
    async (read: ReadControl) => {
      const result = await changeWebhookAction(workflow, changesIn(read))
      if (result.ok && read('secret')) onSecretGiven()
      return result
    },
    { onSuccess: onChanged },
  )
  return (
    <FormDialog
      trigger={<Button size="sm">Settings</Button>}
      title="Webhook settings"
      description="They hold for the next delivery."
      submitLabel="Save"
      change={change}
      fields={['secret']}
    >
      {(errors) => <WebhookFields settings={settings} errors={errors} />}
    </FormDialog>
  )
}

function changesIn(read: ReadControl): JsonObject {
  const names = Object.keys(verificationSchema.parse({ scheme: read('scheme') }))
  const valueFor = (name: string): string | number => (name === 'toleranceSeconds' ? Number(read(name)) : read(name))
  return {
    verification: Object.fromEntries(names.map((name) => [name, valueFor(name)])),
    deliveryId: read('idIn') ? { in: read('idIn'), name: read('idName') } : null,
    waitSeconds: Number(read('waitSeconds')),
    ...(read('secret') && { secret: read('secret') }),
  }
}

function WebhookFields({ settings, errors }: { settings: WebhookSettings; errors: FormErrors }): ReactNode {
  const [scheme, setScheme] = useState(settings.verification.scheme)
  const isSame = scheme === settings.verification.scheme
  const { title, issuesSecret, deliveryId } = schemes[scheme]
  const forAnother = issuesSecret ? `The signing secret that ${title} shows.` : 'Left empty, a new one is made.'
  return (
    <>
      <Field label="The sender proves itself by">
        <Select name="scheme" value={scheme} onChange={({ target }) => setScheme(target.value as Scheme)}>
          {Object.entries(schemes).map(([name, option]) => (
            <option key={name} value={name}>
              {option.title}
            </option>
          ))}
        </Select>
      </Field>
      <SchemeFields key={scheme} verification={isSame ? settings.verification : verificationSchema.parse({ scheme })} />
      <Field
        label="The sender's secret"
        help={isSame ? 'Left empty, the present one stays.' : forAnother}
        error={errors.of('secret')}
      >
        <Input name="secret" type="password" autoComplete="new-password" className={MONO} />
      </Field>
      <DeliveryIdFields key={`id ${scheme}`} deliveryId={isSame ? settings.deliveryId : deliveryId} />
      <Field
        label="Seconds to wait for the output"
        help="The sender then gets the workflow's output. With 0 it is answered at once."
      >
        <Input
          name="waitSeconds"
          type="number"
          step="any"
          min={0}
          max={limits.apiWaitSeconds}
          defaultValue={settings.waitSeconds}
        />
      </Field>
    </>
  )
}

function SchemeFields({ verification }: { verification: Verification }): ReactNode {
  if ('toleranceSeconds' in verification) {
    const { min, max } = limits.webhook.toleranceSeconds
    return (
      <Field label="Seconds that a signature holds">
        <Input
          name="toleranceSeconds"
          type="number"
          required
          min={min}
          max={max}
          defaultValue={verification.toleranceSeconds}
        />
      </Field>
    )
  }
  if (!('header' in verification)) return null
  return (
    <div className="grid grid-cols-2 gap-x-3 gap-y-4">
      <Field label="Header">
        <Input name="header" required spellCheck={false} className={MONO} defaultValue={verification.header} />
      </Field>
      <Field label="Prefix">
        <Input
          name="prefix"
          spellCheck={false}
          placeholder="None"
          className={MONO}
          defaultValue={verification.prefix}
        />
      </Field>
      {verification.scheme === 'hmac' && (
        <>
          <Choice label="Algorithm" name="algorithm" options={algorithms} chosen={verification.algorithm} />
          <Choice label="Encoding" name="encoding" options={encodings} chosen={verification.encoding} />
        </>
      )}
    </div>
  )
}

function Choice(props: { label: string; name: string; options: readonly string[]; chosen: string }): ReactNode {
  return (
    <Field label={props.label}>
      <Select name={props.name} defaultValue={props.chosen}>
        {props.options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </Select>
    </Field>
  )
}

function DeliveryIdFields({ deliveryId }: { deliveryId: DeliveryId | null }): ReactNode {
  const [place, setPlace] = useState<string>(deliveryId?.in ?? '')
  return (
    <div className="grid grid-cols-2 gap-3">
      <Field label="Drop duplicates">
        <Select name="idIn" value={place} onChange={({ target }) => setPlace(target.value)}>
          <option value="header">By a header</option>
          <option value="body">By an id in the body</option>
          <option value="">Never</option>
        </Select>
      </Field>
      {place && (
        <Field label={place === 'header' ? 'Header of the id' : 'Path of the id'}>
          <Input
            key={place}
            name="idName"
            required
            spellCheck={false}
            placeholder={place === 'header' ? 'X-Delivery-Id' : 'event.id'}
            className={MONO}
            defaultValue={place === deliveryId?.in ? deliveryId.name : ''}
          />
        </Field>
      )}
    </div>
  )
}
