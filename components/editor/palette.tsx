import { Search } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useState } from 'react'
import { KindIcon } from '@/components/canvas/kind-look'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Input } from '@/components/ui/input'
import { Tooltip } from '@/components/ui/tooltip'
import { type KindName, kinds } from '@/lib/nodes/registry'
import { refuseNode } from '@/lib/workflow/edit-rules'
import { hasAll, wordsOf } from '@/lib/workflow/find'
import { useLists } from './commands/use-lists'
import { kindGroups } from './kinds'
import { useEditor } from './state/context'
import { useCommands } from './state/use-commands'

/** The type under which a drag from the palette carries its kind. */
export const DRAGGED_KIND = 'application/x-throughline-kind'

export function Palette(): ReactNode {
  const { append } = useCommands()
  const [search, setSearch] = useState('')
  const words = wordsOf(search)
  const all = kindGroups.flatMap(({ names }) => names)
  const named = all.filter((name) => hasAll(kinds[name].title, words))
  const described = all.filter((name) => hasAll(`${kinds[name].title} ${kinds[name].description}`, words))
  const found = [...new Set([...named, ...described])]
  const groups =
    words.length === 0 ? kindGroups : [{ title: found.length > 0 ? 'Matches' : 'Nothing matches', names: found }]

  function onKeyDown(event: KeyboardEvent): void {
    if (words.length === 0 || !['Enter', 'Escape'].includes(event.key)) return
    event.preventDefault()
    if (event.key === 'Enter' && found[0]) append(found[0])
    setSearch('')
  }

  return (
    <section
      aria-label="Palette"
      className="relative flex shrink-0 gap-1 overflow-auto bg-surface p-1.5 max-md:border-b md:flex-col md:gap-2 md:border-r xl:w-44 xl:p-2"
    >
      <div className="relative shrink-0 max-xl:hidden">
        <Search aria-hidden className="absolute top-1/2 left-2.5 size-3.5 -translate-y-1/2 text-muted-foreground" />
        <Input
          aria-label="Search the palette"
          placeholder="Search"
          autoComplete="off"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          onKeyDown={onKeyDown}
          className="pl-8"
        />
      </div>
      <SearchButton />
      {groups.map(({ title, names }) => (
        <div key={title} className="flex max-md:gap-0.5 md:flex-col">
          <h2
            className={cn(
              'px-1.5 py-0.5 text-xs font-medium text-muted-foreground max-xl:sr-only',
              words.length === 0 && '[@media(height<49rem)]:sr-only',
            )}
          >
            {title}
          </h2>
          {names.map((name) => (
            <PaletteItem key={name} kind={name} />
          ))}
        </div>
      ))}
      <p className="mt-auto px-1.5 pb-1 text-xs text-muted-foreground max-xl:hidden [@media(height<55rem)]:hidden">
        Drag onto the canvas or an edge, or click to add after the selected node.
      </p>
    </section>
  )
}

/** For a palette that is too narrow to type in. */
function SearchButton(): ReactNode {
  const { toAdd } = useLists()
  return (
    <Tooltip side="right" content="Search for a node" shortcut="A">
      <Button
        variant="ghost"
        iconOnly
        aria-label="Search for a node"
        className="shrink-0 self-center xl:hidden"
        onClick={() => toAdd()}
      >
        <Search />
      </Button>
    </Tooltip>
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
