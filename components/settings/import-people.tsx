'use client'

import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Checkbox } from '@/components/ui/checkbox'
import { CodeBlock } from '@/components/ui/code-block'
import { Dialog, DialogClose } from '@/components/ui/dialog'
import { Field } from '@/components/ui/field'
import { Select } from '@/components/ui/select'
import { SomeOf } from '@/components/ui/some-of'
import { SpreadsheetDrop } from '@/components/ui/spreadsheet-drop'
import { importPeopleAction, inviteUsersAction } from '@/lib/actions/users'
import { limits } from '@/lib/limits'
import { hasCode, unwrap } from '@/lib/queries/client'
import { useChange } from '@/lib/queries/use-change'
import type { PeopleImport } from '@/lib/server/services/users/import'
import { people } from './counts'
import { ImportPreview, weightyChanges } from './import-preview'
import { InviteButton } from './invite'

interface Source {
  file: File
  sheet?: string
}

const EXAMPLE = `Email,Name,Role,Groups,Manager
ada@example.com,Ada Lovelace,author,finance; legal,grace@example.com
grace@example.com,Grace Hopper,member,finance,`

export function ImportPeopleDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [isChecked, setChecked] = useState(false)
  const preview = useMutation({
    mutationFn: ({ file, sheet }: Source) => unwrap(importPeopleAction(file, { sheet })),
    onMutate: () => setChecked(false),
  })
  const { data: shown, variables: source } = preview
  const apply = useChange(({ file, ...options }: Source & { confirm: string }) => importPeopleAction(file, options), {
    onError: (error) =>
      source && (hasCode(error, 'stale_preview') || hasCode(error, 'invalid_rows')) && preview.mutate(source),
  })
  if (apply.data) return <Imported result={apply.data} onClose={onClose} />

  function look(next: Source): void {
    apply.reset()
    preview.mutate(next)
  }

  const count = shown ? shown.added.length + shown.changed.length : 0
  const weighty = shown?.confirm ? weightyChanges(shown) : undefined
  const error = preview.error ?? apply.error
  const footer = (
    <>
      {weighty && (
        <Field inline label={weighty} className="mr-auto">
          <Checkbox checked={isChecked} onCheckedChange={(checked) => setChecked(checked === true)} />
        </Field>
      )}
      <DialogClose>
        <Button>Cancel</Button>
      </DialogClose>
      <Button
        variant="primary"
        loading={apply.isPending}
        disabled={!shown?.confirm || count === 0 || (weighty !== undefined && !isChecked)}
        onClick={() => source && shown?.confirm && apply.mutate({ ...source, confirm: shown.confirm })}
      >
        {count > 0 && shown?.confirm ? `Import ${people(count)}` : 'Import'}
      </Button>
    </>
  )

  return (
    <Dialog
      open
      size="lg"
      onOpenChange={() => apply.isPending || onClose()}
      title="Import people"
      description="You see every change before it is made. Nobody is removed."
      footer={footer}
      bodyClassName="grid grid-cols-1 content-start gap-4"
    >
      <SpreadsheetDrop file={source?.file} isReading={preview.isPending} onChoose={(file) => look({ file })} />
      {error && <Callout tone="danger">{error.message}</Callout>}
      {source && shown && shown.sheets.length > 1 && (
        <Field label="Sheet" className="max-w-60">
          <Select value={shown.sheet} onChange={({ target }) => look({ file: source.file, sheet: target.value })}>
            {shown.sheets.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
      )}
      {shown ? (
        <ImportPreview preview={shown} />
      ) : (
        <div className="grid grid-cols-1 gap-2">
          <p className="text-muted-foreground">
            People are found by their email. The other columns are Name, Role, Groups, Manager and Active, and one that
            you leave out changes nothing.
          </p>
          <CodeBlock>{EXAMPLE}</CodeBlock>
        </div>
      )}
    </Dialog>
  )
}

function Imported({ result, onClose }: { result: PeopleImport; onClose: () => void }): ReactNode {
  const newcomers = result.added.flatMap(({ id, email, after }) => (id && after.active ? { id, email, ...after } : []))
  const [progress, setProgress] = useState({ done: 0, mailed: 0 })
  const inviteAll = useMutation({
    mutationFn: async () => {
      // After a failure it goes on from where it was.
      for (let { done, mailed } = progress; done < newcomers.length; ) {
        const ids = newcomers.slice(done, done + limits.invitationsAtOnce).map(({ id }) => id)
        mailed += await unwrap(inviteUsersAction(ids))
        done += ids.length
        setProgress({ done, mailed })
      }
    },
  })
  const inviteAllButton = result.canMail && !inviteAll.isSuccess && (
    <Button size="sm" loading={inviteAll.isPending} onClick={() => inviteAll.mutate()}>
      Invite all
    </Button>
  )
  return (
    <Dialog
      open
      onOpenChange={() => inviteAll.isPending || onClose()}
      title="Imported"
      description={`Added ${people(result.added.length)}, and changed ${people(result.changed.length)}.`}
      bodyClassName="grid grid-cols-1 content-start gap-4"
      footer={
        <DialogClose>
          <Button variant="primary">Done</Button>
        </DialogClose>
      }
    >
      {newcomers.length > 0 && (
        <>
          <Callout tone={inviteAll.isSuccess ? 'success' : 'info'} action={inviteAllButton}>
            {progress.done > 0
              ? `Invitations are on their way to ${progress.mailed} of ${people(newcomers.length)}.`
              : 'Those who are new need an invitation to sign in.'}
            {!result.canMail && ' No mail server is set up, so you get a link for each.'}
          </Callout>
          {inviteAll.error && <Callout tone="danger">{inviteAll.error.message}</Callout>}
          <SomeOf label="Added" items={newcomers}>
            {(person) => (
              <>
                <span className="min-w-0 flex-1 truncate">
                  <span className="font-medium">{person.name}</span>{' '}
                  <span className="text-muted-foreground">{person.email}</span>
                </span>
                <InviteButton user={person} />
              </>
            )}
          </SomeOf>
        </>
      )}
    </Dialog>
  )
}
