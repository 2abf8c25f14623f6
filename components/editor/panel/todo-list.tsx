import { Check } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Section } from '../settings/list'

interface TodoListProps {
  todo: string[] | undefined
  onChange(todo: string[] | undefined): void
}

/** What an import has left for the author at this node. */
export function TodoList({ todo = [], onChange }: TodoListProps): ReactNode {
  if (todo.length === 0) return null
  function tickOff(done: string): void {
    const left = todo.filter((text) => text !== done)
    onChange(left.length > 0 ? left : undefined)
  }

  return (
    <Section title="To do" help="Each of these refuses publishing until you mark it as done." data-setting="todo">
      {[...new Set(todo)].map((text) => (
        <div
          key={text}
          className="flex items-start gap-2 rounded-lg border border-warning-border bg-warning-soft py-1.5 pr-1.5 pl-3"
        >
          <p className="wrap-anywhere min-w-0 flex-1 py-1">{text}</p>
          <Button size="sm" aria-label={`Done: ${text}`} onClick={() => tickOff(text)}>
            <Check aria-hidden /> Done
          </Button>
        </div>
      ))}
    </Section>
  )
}
