import type { ReactNode } from 'react'
import { toast } from 'sonner'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Card, CardFooter } from '@/components/ui/card'
import { Field } from '@/components/ui/field'
import { Form, SubmitButton } from '@/components/ui/form'
import { toFormErrors } from '@/components/ui/form-errors'
import { Input } from '@/components/ui/input'
import { saveConnectionAction } from '@/lib/actions/connections'
import { hasCode } from '@/lib/queries/client'
import { useShowConnection } from '@/lib/queries/connections'
import { useChange } from '@/lib/queries/use-change'
import type { ConnectionView } from '@/lib/server/services/connections/views'
import { AddressFields } from './address-fields'
import { CredentialFields } from './credential-fields'
import { type Draft, toDraft, toInput } from './draft'
import { FormContext } from './form-context'
import { lossesOf } from './losses'
import { RateLimitFields } from './rate-limit-fields'

export interface Edit {
  draft: Draft
  /** The one that it began from. */
  revision: number
}

interface SettingsCardProps {
  connection: ConnectionView
  edit: Edit | undefined
  onEdit(edit: Edit | undefined): void
}

export function SettingsCard({ connection, edit, onEdit }: SettingsCardProps): ReactNode {
  const { name, title, settings, secretsSet, canManage } = connection
  const { draft, revision } = edit ?? { draft: toDraft(title, settings), revision: connection.revision }
  const show = useShowConnection()
  const save = useChange((from: number) => saveConnectionAction(name, { ...toInput(draft), revision: from }), {
    onSuccess(saved) {
      show(saved)
      onEdit(undefined)
      toast.success('Saved. The next call uses it.')
    },
  })
  const errors = toFormErrors(save.error, ['title', 'settings', 'secrets'])
  const losses = lossesOf(connection, draft)
  const change = (changes: Partial<Draft>): void => onEdit({ draft: { ...draft, ...changes }, revision })

  function discard(): void {
    onEdit(undefined)
    save.reset()
  }

  const overwrite = hasCode(save.error, 'stale_connection') && (
    <Button onClick={() => save.mutate(connection.revision)}>Save mine anyway</Button>
  )
  return (
    <Card>
      <Form aria-label="Settings" className="gap-0" onSubmit={() => save.mutate(revision)}>
        <FormContext value={{ name, draft, change, stored: losses.secrets ? [] : secretsSet, refusal: save.error }}>
          <fieldset disabled={!canManage || save.isPending} className="min-w-0 divide-y">
            <Section title={draft.kind === 'http' ? 'Service' : 'Database'}>
              <Field label="Title" error={errors.of('title')}>
                <Input
                  value={draft.title}
                  onChange={({ target }) => change({ title: target.value })}
                  autoComplete="off"
                  required
                />
              </Field>
              <AddressFields />
            </Section>
            <Section title="Credentials" description="Secrets are encrypted, and nobody can read them again.">
              <CredentialFields />
            </Section>
            <Section title="Rate limit" description="For all workflows together. A step waits for its turn.">
              <RateLimitFields />
            </Section>
          </fieldset>
        </FormContext>
        {edit && (
          <CardFooter className="sticky bottom-0 rounded-b-lg bg-surface">
            {(losses.secrets || losses.signIn) && (
              <Callout tone="warning" className="w-full">
                {losses.secrets &&
                  'Saving drops the stored credentials, since where or how they are sent has changed. Enter them again. '}
                {losses.signIn && 'Saving ends the sign-in. Press Connect afterwards.'}
              </Callout>
            )}
            {save.error && (
              <Callout tone="danger" title="Not saved" action={overwrite} className="w-full">
                {errors.rest ?? 'Check the marked fields.'}
              </Callout>
            )}
            <span className="mr-auto text-muted-foreground">Unsaved changes</span>
            <Button onClick={discard}>Discard</Button>
            <SubmitButton loading={save.isPending}>Save</SubmitButton>
          </CardFooter>
        )}
      </Form>
    </Card>
  )
}

function Section({
  title,
  description,
  children,
}: {
  title: string
  description?: string
  children: ReactNode
}): ReactNode {
  return (
    <section className="grid grid-cols-1 gap-4 p-4">
      <div>
        <h2 className="text-base font-medium">{title}</h2>
        {description && <p className="text-muted-foreground">{description}</p>}
      </div>
      {children}
    </section>
  )
}
