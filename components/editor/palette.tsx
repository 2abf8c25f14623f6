import type { ReactNode } from 'react'
import { KindIcon } from '@/components/canvas/kind-look'
import { Tooltip } from '@/components/ui/tooltip'
import { type KindName, kinds } from '@/lib/nodes/registry'
import { refuseNode } from '@/lib/workflow/edit-rules'
import { kindGroups } from './kinds'
import { useEditor } from './state/context'
import { useCommands } from './state/use-commands'

/** The type under which a drag from the palette carries its kind. */
export const DRAGGED_KIND = 'application/x-throughline-kind'

export function Palette(): ReactNode {
  return (
    <section
      aria-label="Palette"
      className="flex shrink-0 gap-1 overflow-auto bg-surface p-1.5 max-md:border-b md:flex-col md:gap-2 md:border-r xl:w-44 xl:p-2"
    >
      {kindGroups.map(({ title, names }) => (
        <div key={title} className="flex max-md:gap-0.5 md:flex-col">
          <h2 className="px-1.5 py-0.5 text-xs font-medium text-muted-foreground max-xl:sr-only [@media(height<46rem)]:sr-only">
            {title}
          </h2>
          {names.map((name) => (
            <PaletteItem key={name} kind={name} />
          ))}
        </div>
      ))}
      <p className="mt-auto px-1.5 pb-1 text-xs text-muted-foreground max-xl:hidden [@media(height<52rem)]:hidden">
        Drag onto the canvas, or click to add after the selected node.
      </p>
    </section>
  )
}

function PaletteItem({ kind }: { kind: KindName }): ReactNode {
  const { append } = useCommands()
  const refusal = useEditor(({ history }) => refuseNode(history.present.file, kind))
  const { title, description } = kinds[kind]
  return (
    <Tooltip side="right" content={refusal ?? description}>
      <button
        type="button"
        aria-label={`Add ${title}`}
        aria-disabled={refusal !== undefined}
        draggable={!refusal}
        onDragStart={({ dataTransfer }) => {
          dataTransfer.setData(DRAGGED_KIND, kind)
          dataTransfer.effectAllowed = 'copy'
        }}
        onClick={() => append(kind)}
        className="flex h-9 md:pointer-fine:h-7.5 shrink-0 cursor-grab items-center gap-2.5 rounded-lg px-1.5 font-medium hover:bg-accent focus-visible:-outline-offset-2 aria-disabled:cursor-not-allowed aria-disabled:opacity-50"
      >
        <KindIcon kind={kind} />
        <span className="md:max-xl:hidden">{title}</span>
      </button>
    </Tooltip>
  )
}
