import { Trash2, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { KindIcon } from '@/components/canvas/kind-look'
import { CopyButton } from '@/components/ui/copy-button'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { JsonView } from '@/components/ui/json-view'
import { Select } from '@/components/ui/select'
import { kindOf, kinds } from '@/lib/nodes/registry'
import { refuseId } from '@/lib/workflow/edit-rules'
import { changeId, configure, updateNode } from '@/lib/workflow/edits'
import type { WorkflowNode } from '@/lib/workflow/file'
import { keyOf } from '@/lib/workflow/keys'
import { findMisfits } from '@/lib/workflow/setting-path'
import { viewOf } from '../kinds'
import { findingsOf } from '../problems'
import { MONO } from '../settings/controls'
import { IconButton } from '../settings/list'
import { member } from '../settings/readable'
import { type Scope, ScopeContext } from '../settings/scope'
import { useEditor, useFile, useSession } from '../state/context'
import { NOTHING } from '../state/session'
import { useCommands } from '../state/use-commands'
import { PanelFrame } from './frame'
import { InsideField } from './inside-field'
import { NextSteps } from './next-steps'
import { GeneralFindings, LooseEdges, Misfits } from './repairs'

export function NodePanel({ nodeKey, index }: { nodeKey: string; index: number }): ReactNode {
  const session = useSession()
  const { remove } = useCommands()
  const node = useFile().nodes[index] as WorkflowNode
  const report = useEditor((state) => state.report)
  const [kind, view] = [kindOf(node.kind), viewOf(node.kind)]

  const scope: Scope = {
    index,
    settings: node.config,
    findings: findingsOf(report).filter((finding) => finding.node === node.id),
    write: (path, value, how) =>
      session.edit((file) => configure(file, index, path, value), { topic: how && `${index} ${path}` }),
  }
  const update = (change: Partial<WorkflowNode>, topic?: string): void =>
    session.edit((file) => updateNode(file, index, change), { topic })
  const tools = (
    <>
      <IconButton icon={Trash2} label="Delete node" onClick={() => remove({ nodes: [nodeKey] })} />
      <IconButton icon={X} label="Back to the workflow's settings" onClick={() => session.select(NOTHING)} />
    </>
  )

  return (
    <ScopeContext value={scope}>
      <PanelFrame
        icon={<KindIcon kind={node.kind} className="size-8 rounded-lg" />}
        title={kind?.title ?? 'Unknown kind'}
        description={kind?.description ?? `No kind of node is called "${node.kind}".`}
        tools={tools}
      >
        <div className="grid grid-cols-2 gap-2">
          <Field label="Node name">
            <Input
              autoComplete="off"
              maxLength={200}
              placeholder={node.id}
              value={node.name ?? ''}
              onChange={({ target }) => update({ name: target.value || undefined }, `${index} name`)}
            />
          </Field>
          <IdField index={index} id={node.id} />
          {kind?.output && (
            <p className="col-span-2 -my-1 flex items-center gap-1 text-xs text-muted-foreground">
              <span className="shrink-0">Later nodes read it as</span>
              <code className="truncate text-foreground">{member('steps', node.id)}</code>
              <CopyButton value={member('steps', node.id)} label="Copy reference" />
            </p>
          )}
        </div>
        {kind && <Misfits paths={findMisfits(kind.config, node.config)} />}
        <InsideField index={index} />
        <LooseEdges touching={node.id} />
        <hr className="-mx-4" />
        {view ? (
          <view.Form config={node.config} />
        ) : (
          <UnknownKind node={node} onChoose={(name) => update({ kind: name })} />
        )}
        <NextSteps node={node} />
        <GeneralFindings />
      </PanelFrame>
    </ScopeContext>
  )
}

/** The id changes only when typing ends, since the ids on the way there may mean something else. */
function IdField({ index, id }: { index: number; id: string }): ReactNode {
  const session = useSession()
  const [typed, setTyped] = useState<string>()
  const refusal = typed === undefined ? undefined : refuseId(session.file, index, typed)

  function commit(): void {
    if (typed !== undefined && typed !== id && !refusal) {
      session.edit((file) => changeId(file, index, typed), { select: { nodes: [keyOf(typed)], edges: [] } })
    }
    setTyped(undefined)
  }

  return (
    <Field label="Id" error={refusal}>
      <Input
        autoComplete="off"
        spellCheck={false}
        maxLength={64}
        className={MONO}
        value={typed ?? id}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key }) => key === 'Enter' && !refusal && commit()}
        onBlur={commit}
      />
    </Field>
  )
}

function UnknownKind({ node, onChoose }: { node: WorkflowNode; onChoose(kind: string): void }): ReactNode {
  return (
    <>
      <Field label="Kind" help="Its settings and edges are kept, whichever you choose.">
        <Select value="" onChange={({ target }) => onChoose(target.value)}>
          <option value="" disabled>
            {node.kind}
          </option>
          {Object.entries(kinds).map(([name, { title }]) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </Select>
      </Field>
      <JsonView value={node.config} />
    </>
  )
}
