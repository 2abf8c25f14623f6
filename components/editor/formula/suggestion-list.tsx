import { Parentheses, Quote } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { cn } from '@/components/ui/cn'
import { floatingClasses } from '@/components/ui/styles'
import type { Suggestion } from '@/lib/expression/completion'
import { describeType, describeValue, ShapeIcon } from '../data/shape-look'

interface SuggestionListProps {
  id: string
  suggestions: Suggestion[]
  active: number
  onTake(suggestion: Suggestion): void
}

export function SuggestionList({ id, suggestions, active, onTake }: SuggestionListProps): ReactNode {
  const { doc, shape } = suggestions[active] ?? {}
  useEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' })
  }, [id, active])

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the focus in the control
    <div
      onMouseDown={(event) => event.preventDefault()}
      className={cn(floatingClasses, 'absolute inset-x-0 top-full z-20 mt-1 animate-none text-xs')}
    >
      <div id={id} role="listbox" aria-label="Suggestions" className="max-h-52 overflow-y-auto p-1">
        {suggestions.map((suggestion, place) => {
          const Icon = suggestion.doc ? Parentheses : Quote
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the control has the focus and the keys
            <div
              key={`${suggestion.label} ${suggestion.doc ? '()' : ''}`}
              id={`${id}-${place}`}
              role="option"
              aria-selected={place === active}
              aria-describedby={place === active ? `${id}-doc` : undefined}
              onClick={() => onTake(suggestion)}
              className="flex h-7 cursor-pointer items-center gap-2 rounded-md px-2 hover:bg-muted aria-selected:bg-accent pointer-coarse:h-9"
            >
              {suggestion.shape ? (
                <ShapeIcon shape={suggestion.shape} />
              ) : (
                <Icon aria-hidden className="size-3.5 shrink-0 text-muted-foreground" />
              )}
              <span className="max-w-3/4 shrink-0 truncate font-mono">{suggestion.label}</span>
              <span className="min-w-0 flex-1 truncate text-right text-muted-foreground">
                {suggestion.shape && describeValue(suggestion.shape)}
              </span>
            </div>
          )
        })}
      </div>
      <p id={`${id}-doc`} className="wrap-anywhere border-t px-3 py-1.5 text-muted-foreground empty:hidden">
        {doc && <code className="block font-mono text-foreground">{doc.signature}</code>}
        {doc?.description ?? (shape && [shape.label, describeType(shape)].filter(Boolean).join(': '))}
      </p>
    </div>
  )
}
