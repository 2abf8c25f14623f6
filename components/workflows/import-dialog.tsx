import { useRouter } from 'next/navigation'
import { type ReactNode, useMemo } from 'react'
import { Badge } from '@/components/ui/badge'
import { Callout } from '@/components/ui/callout'
import { ChoiceCards } from '@/components/ui/choice-cards'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import type { ActionResult } from '@/lib/actions/result'
import { importWorkflowAction, saveDraftAction } from '@/lib/actions/workflows'
import { kindOf } from '@/lib/nodes/registry'
import { useChange } from '@/lib/queries/use-change'
import type { WorkflowView } from '@/lib/server/services/workflows/views'
import { writeJson } from '@/lib/value'
import { diffWorkflows } from '@/lib/workflow/diff'
import { summarizeDiff } from '@/lib/workflow/diff-summary'
import type { WorkflowFile } from '@/lib/workflow/file'

/** A workflow whose draft a file can replace, as it was when the file was picked. */
export interface Destination extends WorkflowView {
  /** Where the draft is open, this replaces it there. */
  replace?(file: WorkflowFile): void
}

export interface Importing {
  fileName: string
  file: WorkflowFile
  destination: Destination | null
  /** Whether it can become a workflow of its own. */
  mayAdd: boolean
}

export function ImportDialog({
  fileName,
  file,
  destination,
  mayAdd,
  onClose,
}: Importing & { onClose(): void }): ReactNode {
  const router = useRouter()
  const replaceable = destination?.state === 'archived' && mayAdd ? null : destination
  const effect = useMemo(() => replaceable && effectOf(file, replaceable), [file, replaceable])

  async function send(read: ReadControl): Promise<ActionResult<unknown>> {
    if (!replaceable || (mayAdd && read('way') === 'add')) return open(await importWorkflowAction(writeJson(file)))
    const { key, revision, replace } = replaceable
    if (!replace) return open(await saveDraftAction(key, writeJson({ ...file, key }), revision))
    return { ok: true, value: replace(file) }
  }

  function open(result: ActionResult<{ key: string }>): ActionResult<unknown> {
    if (result.ok) router.push(`/workflows/${result.value.key}`)
    return result
  }

  const change = useChange(send)
  const replacing = `Replace the draft of "${replaceable?.name}"`
  const ways = [
    { value: 'add', label: 'Add as a new workflow', description: `It gets another key, since "${file.key}" is taken.` },
    { value: 'replace', label: replacing, description: effect ?? '' },
  ]
  return (
    <FormDialog
      title={`Import ${fileName}`}
      description="Nothing goes live until you publish."
      submitLabel={mayAdd ? 'Import' : 'Replace the draft'}
      change={change}
      onClose={onClose}
    >
      {() => (
        <>
          <Contents file={file} />
          {replaceable && mayAdd && (
            <ChoiceCards legend="A workflow has this key already" name="way" defaultValue="add" options={ways} />
          )}
          {replaceable && !mayAdd && (
            <Callout tone="warning" title={`This replaces the draft of "${replaceable.name}"`}>
              {effect}
            </Callout>
          )}
          {destination && !replaceable && (
            <Callout>An archived workflow has this key, so the new one gets another.</Callout>
          )}
        </>
      )}
    </FormDialog>
  )
}

function effectOf(file: WorkflowFile, { draft, replace }: Destination): string {
  const parts = { calls: {}, modules: {}, operations: {} }
  const summary = summarizeDiff(diffWorkflows({ file: draft, ...parts }, { file, ...parts }))
  const wayBack = replace ? 'Undo brings the draft back.' : 'What the draft holds is lost, unless it was published.'
  return `Against the draft: ${summary}. ${wayBack}`
}

function Contents({ file }: { file: WorkflowFile }): ReactNode {
  const counts = new Map<string, number>()
  for (const { kind } of file.nodes) {
    const title = kindOf(kind)?.title ?? 'Unknown kind'
    counts.set(title, (counts.get(title) ?? 0) + 1)
  }
  return (
    <section aria-label="In the file" className="wrap-anywhere grid grid-cols-1 gap-1 rounded-lg border p-3">
      <h3 className="font-medium">
        {file.name} <span className="ml-1 font-mono text-xs font-normal text-muted-foreground">{file.key}</span>
      </h3>
      {file.description && <p className="line-clamp-3 text-muted-foreground">{file.description}</p>}
      <ul className="mt-1 flex flex-wrap gap-1.5">
        {counts.size === 0 && <li className="text-muted-foreground">No nodes</li>}
        {[...counts].map(([title, count]) => (
          <li key={title} className="flex">
            <Badge>{count > 1 ? `${title} × ${count}` : title}</Badge>
          </li>
        ))}
      </ul>
    </section>
  )
}
