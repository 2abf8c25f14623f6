import { Download, Ellipsis, FilePen, GitCompareArrows } from 'lucide-react'
import Link from 'next/link'
import { type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { MoveAllButton } from '@/components/repair/move-all-dialog'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { DropdownMenu, DropdownMenuContent, DropdownMenuItem, DropdownMenuTrigger } from '@/components/ui/dropdown-menu'
import { Time } from '@/components/ui/time'
import { exportSaved } from '@/components/workflows/export-file'
import { counted } from '@/lib/counted'
import { fetchVersion } from '@/lib/queries/versions'
import { useRollBack } from '@/lib/queries/workflow-editor'
import type { VersionView } from '@/lib/server/services/workflows/views'
import { restoredInto } from '@/lib/workflow/restore'
import { useEditor, useSession } from '../state/context'
import { CompareDialog } from './compare-dialog'
import { replaceDraft } from './replace-draft'

interface VersionRowProps extends VersionView {
  onRestored(): void
}

export function VersionRow({
  version,
  note,
  publishedAt,
  publishedBy,
  isLive,
  openRequests,
  onRestored,
}: VersionRowProps): ReactNode {
  const { key, state, rights } = useEditor(({ summary }) => summary)
  const compare = (
    <Button size="sm">
      <GitCompareArrows />
      Compare
    </Button>
  )
  return (
    <li aria-label={`Version ${version}`} className="grid grid-cols-1 gap-1 p-3">
      <div className="flex flex-wrap items-center gap-1.5">
        <h3 className="font-medium">Version {version}</h3>
        {isLive && <Badge tone="success">Live</Badge>}
        <div className="ml-auto flex gap-1.5">
          {state !== 'archived' && isLive && (
            <Button asChild size="sm" variant="ghost">
              <Link href={`/start/${key}`}>Open form</Link>
            </Button>
          )}
          {state !== 'archived' && !isLive && rights.includes('publish') && <MakeLive version={version} />}
          <CompareDialog trigger={compare} from={version} />
          <VersionMenu version={version} onRestored={onRestored} />
        </div>
      </div>
      {note && <p className="wrap-anywhere whitespace-pre-line">{note}</p>}
      <p className="wrap-anywhere text-xs text-muted-foreground">
        {publishedBy.name} · <Time value={publishedAt} /> ·{' '}
        {openRequests > 0 ? counted(openRequests, 'open request') : 'No open requests'}
      </p>
      {rights.includes('operate') && <MoveAllButton workflow={key} from={version} openRequests={openRequests} />}
    </li>
  )
}

function MakeLive({ version }: { version: number }): ReactNode {
  const { key, liveVersion } = useEditor(({ summary }) => summary)
  const rollBack = useRollBack(key)
  const isOlder = version < (liveVersion ?? 0)
  const verb = isOlder ? 'Roll back' : 'Make live'
  return (
    <ConfirmDialog
      trigger={<Button size="sm">{verb}</Button>}
      title={isOlder ? `Roll back to version ${version}?` : `Make version ${version} live?`}
      description={`New requests will start on version ${version}. Requests under way stay on their version, and the draft stays as it is.`}
      confirmLabel={verb}
      onConfirm={async () => {
        await rollBack.mutateAsync(version)
        toast.success(`Version ${version} is live`)
      }}
    />
  )
}

function VersionMenu({ version, onRestored }: Pick<VersionRowProps, 'version' | 'onRestored'>): ReactNode {
  const session = useSession()
  const { key, state } = useEditor(({ summary }) => summary)
  const [open, setOpen] = useState<'restore' | 'compare' | null>(null)
  const close = (): void => setOpen(null)

  async function restore(): Promise<void> {
    const { file } = await fetchVersion(key, version)
    replaceDraft(session, restoredInto(session.file, file), `The draft is now as version ${version} was`)
    onRestored()
  }

  return (
    <>
      <DropdownMenu>
        <DropdownMenuTrigger asChild>
          <Button size="sm" variant="ghost" iconOnly aria-label={`More for version ${version}`}>
            <Ellipsis />
          </Button>
        </DropdownMenuTrigger>
        <DropdownMenuContent>
          {version > 1 && (
            <DropdownMenuItem onSelect={() => setOpen('compare')}>
              <GitCompareArrows />
              Compare with version {version - 1}
            </DropdownMenuItem>
          )}
          <DropdownMenuItem disabled={state === 'archived'} onSelect={() => setOpen('restore')}>
            <FilePen />
            Restore into the draft
          </DropdownMenuItem>
          <DropdownMenuItem onSelect={() => exportSaved(key, version)}>
            <Download />
            Export as a file
          </DropdownMenuItem>
        </DropdownMenuContent>
      </DropdownMenu>
      <CompareDialog open={open === 'compare'} onOpenChange={close} from={version - 1} to={version} />
      <ConfirmDialog
        open={open === 'restore'}
        onOpenChange={close}
        title={`Restore version ${version} into the draft?`}
        description="It replaces what the draft holds, and Undo brings that back until you reload or close this tab. Nothing goes live until you publish."
        confirmLabel="Restore"
        onConfirm={restore}
      />
    </>
  )
}
