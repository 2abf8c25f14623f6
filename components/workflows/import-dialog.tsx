import { useRouter } from 'next/navigation'
import { type ReactNode, useMemo, useState } from 'react'
import { toast } from 'sonner'
import { NewConnectionDialog } from '@/components/connections/new-connection-dialog'
import { Badge } from '@/components/ui/badge'
import { Callout } from '@/components/ui/callout'
import { ChoiceCards } from '@/components/ui/choice-cards'
import type { ReadControl } from '@/components/ui/form'
import { FormDialog } from '@/components/ui/form-dialog'
import { Skeleton } from '@/components/ui/skeleton'
import type { ActionResult } from '@/lib/actions/result'
import { importAction } from '@/lib/actions/transfer'
import { limits } from '@/lib/limits'
import { kindOf } from '@/lib/nodes/registry'
import { useImportPreview } from '@/lib/queries/transfer'
import { useChange } from '@/lib/queries/use-change'
import type { ConnectionPreview, ImportResult } from '@/lib/server/services/transfer/views'
import type { WorkflowView } from '@/lib/server/services/workflows/views'
import { parseJson, writeJson } from '@/lib/value'
import { diffWorkflows } from '@/lib/workflow/diff'
import { summarizeDiff } from '@/lib/workflow/diff/summary'
import type { Export } from '@/lib/workflow/export/format'
import { withPrivateOf } from '@/lib/workflow/export/private'
import type { WorkflowFile } from '@/lib/workflow/file'
import { standingAlone } from '@/lib/workflow/plan'
import { ImportConnections } from './import-connections'
import { ImportParts, type PartChoices } from './import-parts'

/** A workflow whose draft a file can replace, as it was when the file was picked. */
export interface Destination extends WorkflowView {
  /** Where the draft is open, this replaces it there. */
  replace?(file: WorkflowFile): void
}

export interface Importing {
  fileName: string
  file: Export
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

  const [choices, setChoices] = useState<PartChoices>({ replace: [], publish: false })
  const [connections, setConnections] = useState<Record<string, string>>({})
  const [creating, setCreating] = useState<ConnectionPreview | null>(null)
  const { data: preview, error, isLoading } = useImportPreview(file, connections)

  function choose(name: string, use: string | undefined): void {
    const { [name]: _, ...others } = connections
    setConnections(use === undefined ? others : { ...others, [name]: use })
  }

  async function send(read: ReadControl): Promise<ActionResult<unknown>> {
    const target = mayAdd && read('way') === 'add' ? null : replaceable
    const into = target ? { key: target.key, revision: target.revision, save: !target.replace } : undefined
    const reply = await importAction(writeJson({ file, into, connections, ...choices, seen: preview?.seen }))
    if (!reply.ok) return reply

    const result = parseJson(reply.value, 2 * limits.valueDepth) as unknown as ImportResult
    for (const { name, problems } of result.parts) {
      if (problems[0]) toast.warning(`"${name}" was not published`, { description: problems[0].message })
    }
    if (target?.replace && result.file) target.replace(withPrivateOf(target.draft, result.file))
    else router.push(`/workflows/${result.workflow.key}`)
    return reply
  }

  const change = useChange(send)
  const replacing = `Replace the draft of "${replaceable?.name}"`
  const ways = [
    { value: 'add', label: 'Add as a new workflow', description: `It gets another key, since "${file.key}" is taken.` },
    { value: 'replace', label: replacing, description: effect ?? '' },
  ]
  return (
    <>
      <FormDialog
        title={`Import ${fileName}`}
        description="The workflow does not go live until you publish it."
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
            {isLoading && <Skeleton className="h-24" />}
            {error && !change.error && <Callout tone="danger">{error.message}</Callout>}
            {preview && preview.parts.length > 0 && (
              <ImportParts parts={preview.parts} choices={choices} onChange={setChoices} />
            )}
            {preview && preview.connections.length > 0 && (
              <ImportConnections
                needed={preview.connections}
                chosen={connections}
                onChoose={choose}
                onCreate={setCreating}
              />
            )}
          </>
        )}
      </FormDialog>
      {creating && (
        <NewConnectionDialog
          prefill={{ name: creating.name, title: creating.title, settings: creating.settings }}
          onCreated={({ name }) => choose(creating.name, name)}
          onClose={() => setCreating(null)}
        />
      )}
    </>
  )
}

function effectOf(file: WorkflowFile, { draft, replace }: Destination): string {
  const summary = summarizeDiff(diffWorkflows(standingAlone(draft), standingAlone(withPrivateOf(draft, file))))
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
