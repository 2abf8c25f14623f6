import { CircleHelp } from 'lucide-react'
import type { ReactNode } from 'react'
import { KindIcon } from '@/components/canvas/kind-look'
import type { NextView } from '@/lib/server/services/requests/views'

export function LikelyNext({ next }: { next: NextView[] }): ReactNode {
  if (next.length === 0) return null
  return (
    <section aria-label="Likely next" className="grid grid-cols-1 gap-2.5 border-t px-4 py-3">
      <h3 className="text-xs font-medium text-muted-foreground">Likely next</h3>
      <ol className="grid grid-cols-1 gap-2.5">
        {next.map((prospect, index) => {
          const [title, detail] = wordsFor(prospect)
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: they hold no state, and two can read the same
            <li key={index} className="flex items-center gap-3">
              <span className="grid size-8 shrink-0 place-items-center rounded-lg border border-dashed border-control text-muted-foreground">
                {prospect.type === 'depends' ? (
                  <CircleHelp aria-hidden className="size-4" />
                ) : (
                  <KindIcon kind={prospect.kind} className="border-0 bg-transparent! text-inherit! *:size-4" />
                )}
              </span>
              <div className="wrap-anywhere min-w-0">
                <p>{title}</p>
                <p className="text-xs text-muted-foreground first-letter:uppercase">{detail}</p>
              </div>
            </li>
          )
        })}
      </ol>
    </section>
  )
}

function wordsFor({ type, name, who, ending }: NextView): [title: string, detail: string] {
  const people = new Intl.ListFormat('en-GB').format(who)
  if (type === 'depends') return [name ? `Depends on “${name}”` : 'Depends on a rule', 'There may be more steps here']
  if (type === 'end') return [ending === 'failed' ? 'The request fails' : `The request is ${ending}`, '']
  return [type === 'turn' ? `${name}: a further turn` : String(name), people]
}
