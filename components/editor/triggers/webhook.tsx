import { useQueryClient } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { Callout } from '@/components/ui/callout'
import { CodeBlock } from '@/components/ui/code-block'
import { CopyButton } from '@/components/ui/copy-button'
import { Field } from '@/components/ui/field'
import { Loaded } from '@/components/ui/loaded'
import { Switch } from '@/components/ui/switch'
import { changeWebhookAction } from '@/lib/actions/triggers'
import { useWebhook, webhookKey } from '@/lib/queries/triggers'
import { useChange } from '@/lib/queries/use-change'
import type { WebhookView } from '@/lib/server/services/triggers/views'
import { type JsonObject, writeJson } from '@/lib/value'
import { readAt } from '@/lib/workflow/setting-path'
import { schemes, type WebhookSettings } from '@/lib/workflow/webhook'
import { curlExample } from '@/lib/workflow/webhook-example'
import { useData } from '../data/data-context'
import { useEditor, useSession } from '../state/context'
import { Arrivals } from './arrivals'
import { CopyField, Renew, showSwitched } from './parts'
import { WebhookDialog } from './webhook-dialog'

export function WebhookSection(): ReactNode {
  const session = useSession()
  const client = useQueryClient()
  const { key, liveVersion } = useEditor(({ summary }) => summary)
  const webhook = useWebhook(key)
  const [secret, setSecret] = useState<string>()

  function show({ secret: made, ...view }: WebhookView): void {
    if (made) setSecret(made)
    client.setQueryData(webhookKey(key), view)
    showSwitched(session, 'webhook', view.isOn)
  }
  const change = useChange((changes: JsonObject) => changeWebhookAction(key, changes), { onSuccess: show })

  return (
    <section aria-label="Webhook" className="grid grid-cols-1 gap-3">
      <Field
        inline
        label="Start by a webhook"
        help="Another system posts to a URL. These settings hold at once, and are not exported."
        error={change.error?.message}
      >
        <Switch
          disabled={!webhook.data}
          checked={webhook.data?.isOn ?? false}
          onCheckedChange={(isOn) => change.mutate({ isOn })}
        />
      </Field>
      {(webhook.data?.isOn || webhook.error) && (
        <Loaded query={webhook}>
          {(view) => (
            <>
              {liveVersion === null && <Callout tone="warning">Deliveries are refused until you publish.</Callout>}
              <CopyField label="URL" value={view.url ?? ''} help={describe(view)} />
              {secret && (
                <CopyField
                  label="Secret"
                  value={secret}
                  help={<span className="text-warning">Copy it now. It is not shown again.</span>}
                />
              )}
              <div className="flex flex-wrap gap-2">
                <WebhookDialog
                  workflow={key}
                  settings={view}
                  onChanged={show}
                  onSecretGiven={() => setSecret(undefined)}
                />
                <Renew what="URL" onConfirm={() => change.mutateAsync({ renew: 'url' })} />
                {!schemes[view.verification.scheme].issuesSecret && (
                  <Renew what="secret" onConfirm={() => change.mutateAsync({ renew: 'secret' })} />
                )}
              </div>
              <Example view={view} secret={secret} />
              <Arrivals source="webhook" title="Recent deliveries" />
            </>
          )}
        </Loaded>
      )}
    </section>
  )
}

function describe({ verification, deliveryId, waitSeconds }: WebhookSettings): string {
  const signer = 'header' in verification ? `in ${verification.header}` : `from ${schemes[verification.scheme].title}`
  return [
    verification.scheme === 'secret' ? `Takes the secret ${signer}.` : `Takes a signature ${signer}.`,
    deliveryId && `Drops duplicates by ${deliveryId.name}.`,
    waitSeconds > 0 && `Waits up to ${waitSeconds} s for the output.`,
  ]
    .filter(Boolean)
    .join(' ')
}

function Example({ view, secret = 'your secret' }: { view: WebhookView; secret?: string }): ReactNode {
  const input = readAt(useData().roots.sample, ['input']) ?? {}
  const example = curlExample(view.url ?? '', view, secret, writeJson(input))
  return (
    <section aria-label="Example" className="grid grid-cols-1 gap-1">
      <div className="flex items-center justify-between">
        <h3 className="font-medium">Try it</h3>
        <CopyButton value={example} label="Copy the example" />
      </div>
      <CodeBlock>{example}</CodeBlock>
    </section>
  )
}
