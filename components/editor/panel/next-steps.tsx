import { Plus, X } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { KindIcon } from '@/components/canvas/kind-look'
import { portLabel } from '@/components/canvas/node-card'
import { cn } from '@/components/ui/cn'
import { FAILURE_PORT } from '@/lib/nodes/ports'
import { portsOf } from '@/lib/nodes/registry'
import { DEFAULT_PORT, nameOf, type WorkflowFile, type WorkflowNode } from '@/lib/workflow/file'
import { edgeKeys } from '@/lib/workflow/keys'
import { useNextChoices } from '../next-choices'
import { Picker } from '../picker'
import { IconButton, Section } from '../settings/list'
import { useCommands } from '../state/use-commands'
import { useSettledFile } from './use-settled-file'

const looseAnswers = new Map([
  ['rejected', 'Rejects the request'],
  ['sent_back', 'Connect it to offer Send back'],
])

/** What a port does while it leads nowhere. Inside a container, that is for the container to say. */
function withNoEdge({ kind, parent }: WorkflowNode, port: string, { settings }: WorkflowFile): string {
  if (parent !== undefined) return 'Not connected'
  if (port === FAILURE_PORT) return settings?.onError === 'fail' ? 'Fails the request' : 'Blocks the request'
  return (kind === 'approval' && looseAnswers.get(port)) || 'Not connected'
}

/** Where each port leads. It is also how nodes are connected without a mouse. */
export function NextSteps({ node, index }: { node: WorkflowNode; index: number }): ReactNode {
  const file = useSettledFile(index)
  const { goTo, remove } = useCommands()
  const nextChoices = useNextChoices()
  const links = useMemo(() => {
    const edges = file.edges.filter(({ from }) => from === node.id)
    const keys = edgeKeys(edges)
    return edges.flatMap(({ port, to }, place) => {
      const target = file.nodes.find(({ id }) => id === to)
      return target ? { key: keys[place] as string, port, target } : []
    })
  }, [file, node.id])
  const declared = portsOf(node)
  const ports = [...new Set([...declared, ...links.map(({ port }) => port)])]
  if (ports.length === 0) return null

  return (
    <>
      <hr className="-mx-4" />
      <Section title="Next steps">
        <ul className="divide-y rounded-lg border">
          {ports.map((port) => {
            const leaving = links.filter((link) => link.port === port)
            const isStray = !declared.includes(port)
            return (
              <li key={port} className="flex items-start gap-2 py-1 pr-1 pl-3">
                <span
                  title={port}
                  className={cn(
                    'w-18 shrink-0 truncate text-xs/7',
                    isStray ? 'text-danger line-through' : 'text-muted-foreground',
                  )}
                >
                  {port === DEFAULT_PORT && !isStray ? 'then' : portLabel(port)}
                </span>
                <div className="min-w-0 flex-1">
                  {leaving.length === 0 && (
                    <span className="text-xs/7 text-muted-foreground">{withNoEdge(node, port, file)}</span>
                  )}
                  {leaving.map(({ key, target }) => (
                    <div key={key} className="flex items-center justify-between">
                      <button
                        type="button"
                        onClick={() => goTo({ node: target.id })}
                        className="flex h-7 min-w-0 items-center gap-1.5 rounded-md hover:underline"
                      >
                        <KindIcon kind={target.kind} className="size-5" />
                        <span className="truncate">{nameOf(target)}</span>
                      </button>
                      <IconButton
                        icon={X}
                        label={`Disconnect ${port} from ${nameOf(target)}`}
                        onClick={() => remove({ edges: [key] })}
                      />
                    </div>
                  ))}
                </div>
                {!isStray && (
                  <Picker
                    label="Next node"
                    placeholder="What comes next?"
                    choices={() => nextChoices({ from: node.id, port })}
                  >
                    <IconButton icon={Plus} label={`Connect ${port}`} className="-ml-2" />
                  </Picker>
                )}
              </li>
            )
          })}
        </ul>
      </Section>
    </>
  )
}
