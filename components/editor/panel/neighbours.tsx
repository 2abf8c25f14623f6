import { ChevronLeft, ChevronRight } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { KindIcon } from '@/components/canvas/kind-look'
import { Button } from '@/components/ui/button'
import { nameOf, type WorkflowNode } from '@/lib/workflow/file'
import { Picker } from '../picker'
import { useCommands } from '../state/use-commands'
import { useSettledFile } from './use-settled-file'

/** The ways to the nodes before and after, for when the canvas is covered. */
export const Neighbours = memo(function Neighbours({ index }: { index: number }): ReactNode {
  const { nodes, edges } = useSettledFile(index)
  const { id } = nodes[index] as WorkflowNode
  const before = new Set(edges.filter(({ to }) => to === id).map(({ from }) => from))
  const after = new Set(edges.filter(({ from }) => from === id).map(({ to }) => to))
  return (
    <div className="mr-1 flex gap-1">
      <Way label="Previous node" nodes={nodes.filter((node) => before.has(node.id))} isBack />
      <Way label="Next node" nodes={nodes.filter((node) => after.has(node.id))} />
    </div>
  )
})

function Way({ label, nodes, isBack }: { label: string; nodes: WorkflowNode[]; isBack?: boolean }): ReactNode {
  const { goTo } = useCommands()
  const [first] = nodes
  const only = nodes.length === 1 ? first : undefined
  const name = only ? nameOf(only) : `${nodes.length} nodes`
  const button = (
    <Button
      size="sm"
      aria-label={first ? `${label}: ${name}` : label}
      disabled={!first}
      onClick={only && (() => goTo({ node: only.id }))}
    >
      {isBack && <ChevronLeft />}
      {first && <span className="max-w-36 truncate @max-2xl/panel:hidden">{name}</span>}
      {!isBack && <ChevronRight />}
    </Button>
  )
  if (nodes.length < 2) return button
  return (
    <Picker
      label={label}
      placeholder="Go to a node"
      choices={() =>
        nodes.map((node) => ({
          group: label,
          label: nameOf(node),
          icon: <KindIcon kind={node.kind} className="size-5" />,
          pick: () => goTo({ node: node.id }),
        }))
      }
    >
      {button}
    </Picker>
  )
}
