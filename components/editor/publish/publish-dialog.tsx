import { ArrowUpRight, Rocket } from 'lucide-react'
import Link from 'next/link'
import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog, DialogClose } from '@/components/ui/dialog'
import { Field } from '@/components/ui/field'
import { Textarea } from '@/components/ui/textarea'
import { counted } from '@/lib/counted'
import { limits } from '@/lib/limits'
import { hasCode } from '@/lib/queries/client'
import { useScenarioResults } from '@/lib/queries/trials'
import { useCatchUp, usePublish } from '@/lib/queries/workflow-editor'
import type { Catalog } from '@/lib/workflow/catalog'
import { OutdatedCallers, PartsToTakeUp } from '../header/outdated-parts'
import { type Finding, FindingList, findingsOf } from '../problems'
import { useEditor, useSession } from '../state/context'
import { useCommands } from '../state/use-commands'
import { useOpenDraft } from '../trial/use-open-draft'
import { DraftChanges } from '../versions/draft-changes'
import { ReplayCheck } from './replay-check'
import { failuresIn, ScenarioChecks } from './scenario-checks'

export function PublishDialog(): ReactNode {
  const session = useSession()
  const { goTo } = useCommands()
  const report = useEditor((state) => state.report)
  const { key, liveVersion, state } = useEditor(({ summary }) => summary)
  const publish = usePublish(key, () => session.save())
  const catchUp = useCatchUp()
  const [open, setOpen] = useState(false)
  const [note, setNote] = useState('')
  const published = publish.data
  const isRefused = report.problems.length > 0
  const scenarios = useScenarioResults(useOpenDraft(), open && !isRefused && !published)
  const hasFailingScenario = failuresIn(scenarios.data?.items).length > 0

  function onOpenChange(next: boolean): void {
    if (publish.isPending) return
    if (next) catchUp.mutate(undefined, { onSettled: (catalog) => void openWith(catalog) })
    else setOpen(false)
  }

  async function openWith(catalog: Catalog | undefined): Promise<void> {
    await Promise.all([session.autosave.flush(), session.catchUp(catalog)])
    session.check()
    publish.reset()
    setOpen(true)
  }

  function lead(place: Pick<Finding, 'node' | 'setting'>): void {
    setOpen(false)
    // After the dialog has handed focus back to its button.
    setTimeout(() => requestAnimationFrame(() => goTo(place)))
  }

  const trigger = (
    <Button variant="primary" loading={catchUp.isPending}>
      <Rocket />
      Publish
    </Button>
  )
  const close = (
    <DialogClose>
      <Button>{published ? 'Done' : 'Cancel'}</Button>
    </DialogClose>
  )

  if (published) {
    const openForm = (
      <Button asChild variant="primary">
        <Link href={`/start/${key}`}>
          Open form
          <ArrowUpRight />
        </Link>
      </Button>
    )
    const lead = published.isNew ? '' : 'The draft matches this version, so no new one was made. '
    return (
      <Dialog
        {...{ open, onOpenChange, trigger }}
        title={`Version ${published.version} is live`}
        description={
          lead +
          (state === 'paused' ? 'The workflow stays paused until you resume it.' : 'New requests use it from now on.')
        }
        footer={
          <>
            {close}
            {openForm}
          </>
        }
      >
        {published.outdatedCallers.length > 0 && <OutdatedCallers callers={published.outdatedCallers} />}
      </Dialog>
    )
  }

  const effect =
    liveVersion === null ? 'People can then start requests from its form.' : 'Requests under way stay on their version.'
  return (
    <Dialog
      {...{ open, onOpenChange, trigger }}
      title={isRefused ? 'Not ready to publish' : 'Publish this draft'}
      description={
        isRefused
          ? `Fix ${counted(report.problems.length, 'problem')} first. Choose one to go to it.`
          : `It becomes the live version. ${effect}`
      }
      className="max-w-xl"
      bodyClassName="grid grid-cols-1 content-start gap-4"
      footer={
        <>
          {close}
          <Button
            variant="primary"
            disabled={isRefused || hasFailingScenario}
            loading={publish.isPending}
            onClick={() => publish.mutate(note, { onSuccess: () => setNote('') })}
          >
            Publish
          </Button>
        </>
      }
    >
      {!isRefused && (
        <Field label="Note" help="Optional. It is shown in the list of versions.">
          <Textarea
            rows={2}
            placeholder="What changed?"
            maxLength={limits.commentLength}
            value={note}
            onChange={({ target }) => setNote(target.value)}
          />
        </Field>
      )}
      {!isRefused && (
        <div className="grid grid-cols-1 gap-2">
          <DraftChanges />
          <PartsToTakeUp />
          <ScenarioChecks results={scenarios} onLeave={() => setOpen(false)} />
          {liveVersion !== null && <ReplayCheck onShow={(node) => lead({ node })} />}
        </div>
      )}
      {(isRefused || report.warnings.length > 0) && (
        <div className="rounded-lg border">
          {!isRefused && (
            <p className="border-b px-3 py-2 font-medium">
              {counted(report.warnings.length, 'warning')}. You can still publish.
            </p>
          )}
          <FindingList findings={findingsOf(report)} onPick={lead} />
        </div>
      )}
      {publish.error && (
        <Callout tone="danger" title="Nothing was published">
          {publish.error.message}{' '}
          {hasCode(publish.error, 'stale_draft') && 'The editor now shows the latest. Look it over first.'}
        </Callout>
      )}
    </Dialog>
  )
}
