import { EdgeLabelRenderer, type EdgeProps } from '@xyflow/react'
import { Plus, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { create } from 'zustand'
import { EdgeLine } from '@/components/canvas/edge-line'
import type { LineEdge } from '@/components/canvas/scene'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import type { Point } from '@/lib/workflow/shape'
import { useLists } from '../commands/use-lists'
import { useEditor } from '../state/context'
import { useCommands } from '../state/use-commands'
import { useTrialTone } from '../trial/on-canvas'

export type DraftEdge = LineEdge<{ stray: boolean }>

/** Time for the pointer to get from the line to its buttons. */
const LINGER_MS = 400

const useHovered = create<{ key?: string }>(() => ({}))
let leaving: ReturnType<typeof setTimeout> | undefined

function hover(key: string | undefined, delayMs = 0): void {
  clearTimeout(leaving)
  if (delayMs > 0) leaving = setTimeout(() => hover(key), delayMs)
  else useHovered.setState({ key })
}

export function DraftLine({ id, data, selected }: EdgeProps<DraftEdge>): ReactNode {
  const trialTone = useTrialTone(id)
  const target = useEditor(({ dropTarget }) => (dropTarget?.key === id ? dropTarget : null))
  // A box selects the edges at its nodes too, and those need no buttons.
  const isAlone = useEditor(
    ({ selection }) => Boolean(selected) && selection.nodes.length === 0 && selection.edges.length === 1,
  )
  const isHovered = useHovered(({ key }) => key === id)
  if (!data) return null

  const restingTone = data.look.stray ? 'wrong' : (trialTone ?? 'plain')
  const activeTone = target?.refusal ? 'wrong' : 'strong'
  return (
    <g
      data-drop-target={target ? '' : undefined}
      onPointerEnter={({ buttons }) => hover(buttons === 0 ? id : undefined)}
      onPointerLeave={() => hover(undefined, LINGER_MS)}
    >
      {target && (
        <path
          d={data.path}
          strokeLinecap="round"
          className={cn('fill-none stroke-12', target.refusal ? 'stroke-danger/20' : 'stroke-ring/25')}
        />
      )}
      <EdgeLine line={data} tone={selected || target ? activeTone : restingTone} />
      {target && <DropLabel at={data.middle} refusal={target.refusal} />}
      {!target && (isAlone || isHovered) && <EdgeButtons edgeKey={id} at={data.middle} canDelete={isAlone} />}
    </g>
  )
}

function DropLabel({ at, refusal }: { at: Point; refusal?: string }): ReactNode {
  return (
    <EdgeLabelRenderer>
      <p
        role="status"
        style={{ left: at.x, top: at.y }}
        className={cn(
          'absolute z-500 ml-4 w-max max-w-56 -translate-y-1/2 rounded-md border px-2 py-1 text-xs font-medium shadow-xs',
          refusal
            ? 'border-danger-border bg-danger-soft text-danger'
            : 'border-transparent bg-primary text-primary-foreground',
        )}
      >
        {refusal ?? 'Insert here'}
      </p>
    </EdgeLabelRenderer>
  )
}

/** They stand beside the line, so that a click on its middle still selects it. */
function EdgeButtons({ edgeKey, at, canDelete }: { edgeKey: string; at: Point; canDelete: boolean }): ReactNode {
  const { remove } = useCommands()
  const { toInsert } = useLists()
  return (
    <EdgeLabelRenderer>
      <div
        style={{ left: at.x, top: at.y }}
        className="nopan pointer-events-auto absolute z-500 ml-3 flex -translate-y-1/2 gap-1"
      >
        <Button
          size="sm"
          iconOnly
          aria-label="Insert a node"
          title="Insert a node"
          onClick={() => {
            hover(undefined)
            toInsert(edgeKey, at)
          }}
        >
          <Plus className="size-3.5" />
        </Button>
        {canDelete && (
          <Button
            size="sm"
            iconOnly
            aria-label="Delete edge"
            title="Delete edge"
            onClick={() => remove({ edges: [edgeKey] })}
          >
            <Trash2 className="size-3.5" />
          </Button>
        )}
      </div>
    </EdgeLabelRenderer>
  )
}
