import { ChevronRight, CircleCheck, GitCompareArrows } from 'lucide-react'
import Link from 'next/link'
import { type ReactNode, useRef, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Popover, PopoverContent, PopoverTrigger } from '@/components/ui/popover'
import { StateBadge } from '@/components/workflows/state-badge'
import { counted } from '@/lib/counted'
import { FindingIcon, FindingList, findingsOf } from '../problems'
import { PublishDialog } from '../publish/publish-dialog'
import { useEditor } from '../state/context'
import { useCommands } from '../state/use-commands'
import { TestButton } from '../trial/test-panel'
import { CompareDialog } from '../versions/compare-dialog'
import { EditorMenu } from '../versions/editor-menu'
import { VersionsSheet } from '../versions/versions-sheet'
import { OutdatedBadge } from './outdated-parts'
import { SaveStatus } from './save-status'

export function EditorHeader(): ReactNode {
  const name = useEditor(({ history }) => history.present.file.name)
  const summary = useEditor((state) => state.summary)
  const mayPublish = summary.rights.includes('publish')
  const isEditable = summary.state !== 'archived'
  return (
    <div className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-3 gap-y-1.5 border-b bg-surface px-3 py-1.5 md:pl-4">
      <div className="flex min-w-0 flex-1 basis-80 items-center gap-x-2 gap-y-1 max-sm:flex-wrap">
        <Link href="/workflows" className="rounded-sm text-muted-foreground hover:text-foreground max-lg:hidden">
          Workflows
        </Link>
        <ChevronRight aria-hidden className="-mx-0.5 size-3.5 shrink-0 text-muted-foreground max-lg:hidden" />
        <h1 className="mr-1 truncate text-base font-semibold tracking-tight">{name}</h1>
        <StateBadge workflow={summary} unpublished="Not published" />
        {summary.liveVersion !== null && summary.hasUnpublishedChanges && <UnpublishedChanges />}
        <OutdatedBadge />
      </div>
      <div className="ml-auto flex flex-wrap items-center justify-end gap-x-2 gap-y-1.5 max-sm:gap-x-1.5">
        {isEditable && <SaveStatus />}
        {isEditable && <Checks />}
        <VersionsSheet />
        <EditorMenu />
        {isEditable && <TestButton />}
        {isEditable && mayPublish && <PublishDialog />}
      </div>
    </div>
  )
}

function UnpublishedChanges(): ReactNode {
  const trigger = (
    <button type="button" className="flex shrink-0 rounded-md">
      <Badge tone="info" className="hover:border-info">
        <GitCompareArrows aria-hidden />
        Unpublished changes
      </Badge>
    </button>
  )
  return <CompareDialog trigger={trigger} />
}

function Checks(): ReactNode {
  const { goTo } = useCommands()
  const report = useEditor((state) => state.report)
  const [open, setOpen] = useState(false)
  const isLeading = useRef(false)
  const findings = findingsOf(report)
  const isWarning = report.problems.length === 0

  return (
    <Popover open={open} onOpenChange={setOpen}>
      <PopoverTrigger asChild>
        <Button variant="ghost" className="px-2 tabular-nums">
          {findings.length > 0 ? <FindingIcon isWarning={isWarning} /> : <CircleCheck className="text-success" />}
          {findings.length === 0 && <span className="max-sm:sr-only">No problems</span>}
          {findings.length > 0 &&
            (isWarning ? counted(findings.length, 'warning') : counted(report.problems.length, 'problem'))}
        </Button>
      </PopoverTrigger>
      <PopoverContent
        aria-label="Publish checks"
        align="end"
        className="w-104 p-0"
        onCloseAutoFocus={(event) => {
          if (isLeading.current) event.preventDefault()
          isLeading.current = false
        }}
      >
        {findings.length === 0 ? (
          <p className="p-3 text-muted-foreground">The draft passes every publish check.</p>
        ) : (
          <FindingList
            findings={findings}
            onPick={(finding) => {
              isLeading.current = true
              setOpen(false)
              goTo(finding)
            }}
          />
        )}
      </PopoverContent>
    </Popover>
  )
}
