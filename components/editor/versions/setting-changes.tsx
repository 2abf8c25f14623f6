// biome-ignore-all lint/suspicious/noArrayIndexKey: these lists are never rearranged, and their entries can repeat
import { type ReactNode, useMemo } from 'react'
import { cn } from '@/components/ui/cn'
import type { SettingChange } from '@/lib/workflow/diff/settings'
import { markLines, markWords, type Piece } from './text-diff'

const sides = {
  removed: { sign: '−', word: 'Before', row: 'bg-danger-soft', text: 'text-danger', mark: 'bg-danger/20', Mark: 'del' },
  added: { sign: '+', word: 'After', row: 'bg-success-soft', text: 'text-success', mark: 'bg-success/25', Mark: 'ins' },
} as const

export function SettingChanges({ changes }: { changes: SettingChange[] }): ReactNode {
  if (changes.length === 0) return null
  return (
    <dl className="grid grid-cols-1 gap-2.5 px-3 pb-3">
      {changes.map((change, index) => (
        <div key={index}>
          <dt className="wrap-anywhere mb-1 text-xs text-muted-foreground">{change.label}</dt>
          <dd
            className={cn(
              'overflow-hidden rounded-md border text-xs/5',
              change.form !== 'plain' && 'font-mono [font-variant-ligatures:none]',
            )}
          >
            {change.form === 'script' ? <ScriptChange {...change} /> : <ValueChange {...change} />}
          </dd>
        </div>
      ))}
    </dl>
  )
}

function ValueChange({ before, after }: SettingChange): ReactNode {
  const marked = useMemo(() => (before === null || after === null ? null : markWords(before, after)), [before, after])
  return (
    <>
      {before !== null && <Side side="removed" pieces={marked?.before ?? [{ text: before, isMarked: false }]} />}
      {after !== null && <Side side="added" pieces={marked?.after ?? [{ text: after, isMarked: false }]} />}
    </>
  )
}

function Side({ side, pieces }: { side: keyof typeof sides; pieces: Piece[] }): ReactNode {
  const { row, mark, Mark } = sides[side]
  return (
    <div className={cn('flex py-0.5 pr-2', row)}>
      <Sign side={side} />
      <span className="wrap-anywhere min-w-0 whitespace-pre-wrap">
        {pieces.every(({ text }) => text === '') && <span className="font-sans italic">Empty</span>}
        {pieces.map(({ text, isMarked }, index) =>
          isMarked ? (
            <Mark key={index} className={cn('rounded-xs no-underline', mark)}>
              {text}
            </Mark>
          ) : (
            text
          ),
        )}
      </span>
    </div>
  )
}

function Sign({ side }: { side: keyof typeof sides }): ReactNode {
  const { sign, word, text } = sides[side]
  return (
    <span className={cn('relative w-6 shrink-0 select-none text-center font-mono', text)}>
      <span aria-hidden>{sign}</span>
      <span className="sr-only">{word}: </span>
    </span>
  )
}

function ScriptChange({ before, after }: SettingChange): ReactNode {
  const lines = useMemo(() => markLines(before ?? '', after ?? ''), [before, after])
  return lines.map((line, index) =>
    line.type === 'skipped' ? (
      <div key={index} className="bg-muted pl-14 font-sans text-muted-foreground">
        {line.count} unchanged lines
      </div>
    ) : (
      <div key={index} data-line={line.type} className={cn('flex pr-2', line.type !== 'same' && sides[line.type].row)}>
        <span className="w-8 shrink-0 select-none text-right text-muted-foreground">{line.number}</span>
        {line.type === 'same' ? <span className="w-6 shrink-0" /> : <Sign side={line.type} />}
        <span className="wrap-anywhere min-w-0 whitespace-pre-wrap">{line.text}</span>
      </div>
    ),
  )
}
