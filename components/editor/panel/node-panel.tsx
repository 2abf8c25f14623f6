import { Trash2, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { KindIcon } from '@/components/canvas/kind-look'
import { CopyButton } from '@/components/ui/copy-button'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { JsonView } from '@/components/ui/json-view'
import { Select } from '@/components/ui/select'
import { Switch } from '@/components/ui/switch'
import { member } from '@/lib/expression/spelling'
import { PLACEHOLDER } from '@/lib/nodes/placeholder'
import { kindOf, kinds } from '@/lib/nodes/registry'
import { refuseId } from '@/lib/workflow/edit-rules'
import { configure, updateNode } from '@/lib/workflow/edits'
import { nameOf, type WorkflowNode } from '@/lib/workflow/file'
import { keyOf } from '@/lib/workflow/keys'
import { renameNode } from '@/lib/workflow/renames'
import { findMisfits } from '@/lib/workflow/setting-path'
import { asksPeople } from '@/lib/workflow/veil'
import { NodeData } from '../data/data-context'
import { viewOf } from '../kinds'
import { findingsOf } from '../problems'
import { MONO } from '../settings/controls'
import { IconButton } from '../settings/list'
import { type Scope, ScopeContext } from '../settings/scope'
import { useRename } from '../settings/use-rename'
import { useNaming } from '../settings/use-typing'
import { useEditor, useFile, useSession } from '../state/context'
import { NOTHING } from '../state/session'
import { useCommands } from '../state/use-commands'
import { OutputPane } from '../trial/output-pane'
import { PanelHeader } from './frame'
import { InsideField } from './inside-field'
import { Neighbours } from './neighbours'
import { NextSteps } from './next-steps'
import { Panes } from './panes'
import { GeneralFindings, LooseEdges, Misfits } from './repairs'
import { TodoList } from './todo-list'
import { useIsPanelWide } from './use-panel-width'

export function NodePanel({ nodeKey, index }: { nodeKey: string; index: number }): ReactNode {
  const session = useSession()
  const { remove } = useCommands()
  const node = useFile().nodes[index] as WorkflowNode
  const report = useEditor((state) => state.report)
  const isWide = useIsPanelWide()
  const [kind, view] = [kindOf(node.kind), viewOf(node.kind)]
  const { title, description } = kind ?? describeUnknown(node.kind)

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
      {isWide && <Neighbours index={index} />}
      <IconButton icon={Trash2} label="Delete node" onClick={() => remove({ nodes: [nodeKey] })} />
      {!isWide && (
        <IconButton icon={X} label="Back to the workflow's settings" onClick={() => session.select(NOTHING)} />
      )}
    </>
  )

  return (
    <ScopeContext value={scope}>
      <PanelHeader
        hasPanes
        icon={<KindIcon kind={node.kind} className="size-8 rounded-lg" />}
        title={isWide ? nameOf(node) : title}
        description={description}
        tools={tools}
      />
      <NodeData index={index}>
        <Panes index={index}>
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
          <TodoList todo={node.todo} onChange={(todo) => update({ todo })} />
          {kind && <Misfits paths={findMisfits(kind.config, node.config)} />}
          <InsideField index={index} />
          <LooseEdges touching={node.id} />
          <hr className="-mx-4" />
          {view ? (
            <view.Form config={node.config} />
          ) : (
            <UnknownKind node={node} onChoose={(name) => update({ kind: name })} />
          )}
          {!asksPeople(node.kind) && (
            <Field
              inline
              label="Hide from participants"
              help="Their Progress Path leaves it out, unless it goes wrong or people are asked inside it."
            >
              <Switch
                checked={node.hidden ?? false}
                onCheckedChange={(isOn) => update({ hidden: isOn || undefined })}
              />
            </Field>
          )}
          {!isWide && <OutputPane index={index} compact />}
          <NextSteps node={node} index={index} />
          <GeneralFindings />
        </Panes>
      </NodeData>
    </ScopeContext>
  )
}

function IdField({ index, id }: { index: number; id: string }): ReactNode {
  const session = useSession()
  const rename = useRename()
  const { control, refusal } = useNaming(
    id,
    (next) => rename((file) => renameNode(file, index, next), { nodes: [keyOf(next)], edges: [] }),
    (next) => refuseId(session.file, index, next),
  )
  return (
    <Field label="Id" error={refusal}>
      <Input autoComplete="off" spellCheck={false} maxLength={64} className={MONO} {...control} />
    </Field>
  )
}

function describeUnknown(kind: string): { title: string; description: string } {
  return kind === PLACEHOLDER
    ? { title: 'Placeholder', description: 'Stands for something that an import has no counterpart for.' }
    : { title: 'Unknown kind', description: `No kind of node is called "${kind}".` }
}

function UnknownKind({ node, onChoose }: { node: WorkflowNode; onChoose(kind: string): void }): ReactNode {
  return (
    <>
      <Field label="Kind" help="Its settings and edges are kept, whichever you choose.">
        <Select value="" onChange={({ target }) => onChoose(target.value)}>
          <option value="" disabled>
            {node.kind === PLACEHOLDER ? 'Choose a kind' : node.kind}
          </option>
          {Object.entries(kinds).map(([name, { title }]) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </Select>
      </Field>
      {node.kind !== PLACEHOLDER && <JsonView value={node.config} />}
    </>
  )
}
