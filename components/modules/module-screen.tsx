'use client'

import { type ReactNode, useEffect, useEffectEvent } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { CodeBlock } from '@/components/ui/code-block'
import { Loaded } from '@/components/ui/loaded'
import { Page, PageHeader } from '@/components/ui/page'
import { Time } from '@/components/ui/time'
import { saveModuleAction } from '@/lib/actions/modules'
import { hasCode } from '@/lib/queries/client'
import { useModule, useShowSavedModule } from '@/lib/queries/modules'
import { useChange } from '@/lib/queries/use-change'
import type { ModuleView } from '@/lib/server/services/modules'
import { DeleteModule } from './delete-module'
import { LeaveGuard } from './leave-guard'
import { ModuleCode } from './module-code'
import { ModuleUsage } from './module-usage'
import { type Edit, editOf, setEdit, useEdit } from './unsaved'

export function ModuleScreen({ name }: { name: string }): ReactNode {
  const query = useModule(name)
  return (
    <Page width="wide">
      <Loaded query={query}>
        {(saved) => <ModuleEditor saved={saved} isDeleted={hasCode(query.error, 'not_found')} />}
      </Loaded>
      <LeaveGuard name={name} />
    </Page>
  )
}

function ModuleEditor({ saved, isDeleted }: { saved: ModuleView; isDeleted: boolean }): ReactNode {
  const { name } = saved
  const edit = useEdit(name)
  const showSaved = useShowSavedModule()
  const save = useChange(({ code, revision }: Edit) => saveModuleAction(name, code, revision), {
    onSuccess(result) {
      showSaved(result)
      // What was typed during the save builds on it.
      const latest = editOf(name)
      if (latest) setEdit(name, { code: latest.code, revision: result.revision })
    },
  })
  const isChanged = edit !== undefined

  // An edit ends only once the saved code has caught up with it, so the editor never shows the old code in between.
  useEffect(() => {
    if (edit?.code === saved.code && !save.isPending && !isDeleted) setEdit(name, undefined)
  }, [name, edit, saved.code, save.isPending, isDeleted])

  function submit(): void {
    if (edit && !save.isPending) save.mutate(edit)
  }

  function discard(): void {
    setEdit(name, undefined)
    save.reset()
  }

  useSaveShortcut(submit)

  const actions = (
    <>
      <DeleteModule name={name} />
      <Button variant="primary" disabled={!isChanged} loading={save.isPending} onClick={submit}>
        Save
      </Button>
    </>
  )
  return (
    <>
      <PageHeader
        title={name}
        breadcrumb={[{ label: 'Modules', href: '/modules' }]}
        badge={isChanged && <Badge tone="info">Unsaved changes</Badge>}
        description={
          <>
            Last saved <Time value={saved.updatedAt} />
          </>
        }
        actions={actions}
      />
      {edit && hasCode(save.error, 'stale_module') ? (
        <Conflict
          theirs={isDeleted ? undefined : saved.code}
          onDiscard={discard}
          onKeep={() => save.mutate({ code: edit.code, revision: isDeleted ? 0 : saved.revision })}
        />
      ) : (
        edit &&
        save.error && (
          <Callout tone="danger" title="Not saved">
            {save.error.message}
          </Callout>
        )
      )}
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-[minmax(0,1fr)_20rem]">
        <div className="grid grid-cols-1 content-start gap-1.5">
          <ModuleCode
            code={edit?.code ?? saved.code}
            onChange={(code) => setEdit(name, { code, revision: editOf(name)?.revision ?? saved.revision })}
          />
          <p className="text-xs text-muted-foreground">
            TypeScript. It can import other modules. Ctrl+S saves, and Ctrl+M lets Tab leave the editor.
          </p>
        </div>
        <ModuleUsage saved={saved} />
      </div>
    </>
  )
}

function useSaveShortcut(save: () => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== 's') return
    event.preventDefault()
    save()
  })
  useEffect(() => {
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [])
}

interface ConflictProps {
  /** Undefined if the module was deleted. */
  theirs: string | undefined
  onKeep(): void
  onDiscard(): void
}

function Conflict({ theirs, onKeep, onDiscard }: ConflictProps): ReactNode {
  const isDeleted = theirs === undefined
  const choices = (
    <>
      {!isDeleted && <Button onClick={onDiscard}>Discard mine</Button>}
      <Button onClick={onKeep}>Save mine anyway</Button>
    </>
  )
  return (
    <Callout
      tone="danger"
      title={`Not saved: this module was ${isDeleted ? 'deleted' : 'changed'} somewhere else`}
      action={choices}
    >
      Your code is still in the editor. {isDeleted ? 'Saving it brings the module back.' : 'Saving it replaces this:'}
      {!isDeleted && <CodeBlock className="mt-2 max-h-32 bg-surface">{theirs}</CodeBlock>}
    </Callout>
  )
}
