import { BaseEdge } from '@xyflow/react'
import { Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'
import type { LineData } from './scene'

const tones = { plain: 'text-edge', strong: 'text-edge-active', muted: 'text-edge-muted', wrong: 'text-danger' }

export type LineTone = keyof typeof tones

export function EdgeLine({ line, tone }: { line: LineData; tone: LineTone }): ReactNode {
  const { path, middle, end, sendBack } = line
  return (
    <g
      data-tone={tone}
      data-send-back={sendBack || undefined}
      className={cn(tones[tone], 'in-[.selectable:focus-visible]:text-edge-active')}
    >
      <BaseEdge
        path={path}
        className={cn('stroke-current', tone === 'strong' ? 'stroke-2' : 'stroke-[1.5]')}
        strokeDasharray={sendBack ? '5 4' : undefined}
      />
      <path d={`M${end.x},${end.y} l-4.5,-7.5 h9 z`} className="fill-current" />
      {sendBack && (
        <>
          <circle cx={middle.x} cy={middle.y} r={10} className="fill-canvas stroke-current" />
          <Undo2 aria-hidden x={middle.x - 6} y={middle.y - 6} size={12} />
        </>
      )}
    </g>
  )
}
