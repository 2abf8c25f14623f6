import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { cn } from '@/components/ui/cn'
import { Textarea } from '@/components/ui/textarea'
import { complete, type Suggestion } from '@/lib/expression/completion'
import { syntaxErrorIn } from '@/lib/expression/syntax'
import { codeStartAt, type Language } from '@/lib/expression/tokens'
import { useData } from '../data/data-context'
import { InsertButton } from '../data/insert-button'
import { useInsertTarget } from '../data/insert-target'
import { MONO } from '../settings/controls'
import { Coloured } from './coloured'
import { SuggestionList } from './suggestion-list'

/** The control and its coloured copy must wrap alike. */
const TEXT_BOX = cn(
  MONO,
  'wrap-anywhere whitespace-pre-wrap py-1.25 pr-8 pl-2.5 leading-5 [font-variant-ligatures:none] pointer-coarse:py-2.25 pointer-coarse:leading-5',
)
const ONE_REFERENCE = /^[\p{L}\p{N}_.[\]"-]*$/u

interface FormulaInputProps {
  label: string
  language: Language
  source: string
  onChange(source: string, how?: 'typed'): void
  placeholder?: string
  isTall?: boolean
  seesIteration?: boolean
  /** One value of a builder. It has no Field around it, and a picked field replaces the one that it holds. */
  isPart?: boolean
  errorAt?: number
  /** Stands between the control and its suggestions. */
  children?: ReactNode
}

/** A text control that colours and completes expressions, and takes fields from the data. */
export function FormulaInput(props: FormulaInputProps): ReactNode {
  const { label, language, source, onChange, seesIteration, isPart } = props
  const { roots } = useData(seesIteration)
  const area = useRef<HTMLTextAreaElement>(null)
  const hadFocus = useRef(false)
  const listId = useId()
  const [offer, setOffer] = useState<{ source: string; suggestions: Suggestion[]; active: number }>()
  // Undo changes the source underneath.
  const open = offer?.source === source && offer.suggestions.length > 0 ? offer : undefined
  // A whole setting shows its own error, and a word that is being completed is no mistake.
  const fault = isPart && !open && source.trim() ? syntaxErrorIn(source) : undefined
  const target = useInsertTarget({ label, seesIteration, isPart, insert })

  function suggest({ value, selectionStart }: HTMLTextAreaElement, isAsked = false): void {
    setOffer({ source: value, suggestions: complete(value, selectionStart, language, roots, isAsked), active: 0 })
  }

  function replace({ start, end, text, caret }: Pick<Suggestion, 'start' | 'end' | 'text' | 'caret'>): void {
    flushSync(() => {
      setOffer(undefined)
      onChange(source.slice(0, start) + text + source.slice(end))
    })
    area.current?.focus()
    area.current?.setSelectionRange(start + caret, start + caret)
  }

  function insert(reference: string, at?: { x: number; y: number }): void {
    if (!area.current) return
    let [start, end] = hadFocus.current
      ? [area.current.selectionStart, area.current.selectionEnd]
      : [source.length, source.length]
    const dropped = at && document.caretPositionFromPoint?.(at.x, at.y)
    if (dropped?.offsetNode === area.current) [start, end] = [dropped.offset, dropped.offset]
    if (isPart && ONE_REFERENCE.test(source)) [start, end] = [0, source.length]
    const text = codeStartAt(source, start, language) === undefined ? `{{ ${reference} }}` : reference
    replace({ start, end, text, caret: text.length })
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key, ctrlKey, shiftKey, metaKey, altKey, nativeEvent } = event
    if (nativeEvent.isComposing) return
    if (key === ' ' && ctrlKey) suggest(event.currentTarget, true)
    else if (ctrlKey || metaKey || altKey) return
    else if (open && (key === 'ArrowDown' || key === 'ArrowUp')) {
      const count = open.suggestions.length
      setOffer({ ...open, active: (open.active + (key === 'ArrowDown' ? 1 : count - 1)) % count })
    } else if (open && !shiftKey && (key === 'Enter' || key === 'Tab'))
      replace(open.suggestions[open.active] as Suggestion)
    else if (open && key === 'Escape') setOffer(undefined)
    else if (key !== 'Enter' || props.isTall || (language === 'expression' && !isPart)) return
    event.preventDefault()
  }

  return (
    <div className="relative grid min-w-0 grid-cols-1 gap-1" {...target}>
      <div className="relative">
        <Textarea
          ref={area}
          rows={1}
          spellCheck={false}
          autoCapitalize="off"
          autoComplete="off"
          autoCorrect="off"
          aria-autocomplete="list"
          {...(isPart && {
            'data-part': '',
            'aria-label': label,
            'aria-invalid': fault && true,
            'aria-describedby': fault && `${listId}-fault`,
          })}
          {...(open && {
            role: 'combobox',
            'aria-expanded': true,
            'aria-controls': listId,
            'aria-activedescendant': `${listId}-${open.active}`,
          })}
          placeholder={props.placeholder}
          value={source}
          onChange={({ target: typedIn }) => {
            onChange(typedIn.value, 'typed')
            suggest(typedIn)
          }}
          onKeyDown={onKeyDown}
          onKeyUp={({ key }) => /^(ArrowLeft|ArrowRight|Home|End)$/.test(key) && setOffer(undefined)}
          onClick={() => setOffer(undefined)}
          onFocus={() => {
            hadFocus.current = true
          }}
          onBlur={() => setOffer(undefined)}
          className={cn(
            TEXT_BOX,
            'absolute inset-0 h-full resize-none overflow-hidden',
            source && '[-webkit-text-fill-color:transparent]',
          )}
        />
        <div
          aria-hidden
          className={cn(TEXT_BOX, 'pointer-events-none relative border border-transparent', props.isTall && 'min-h-18')}
        >
          {source ? (
            <Coloured {...{ source, language }} errorAt={fault?.position ?? props.errorAt} />
          ) : (
            <span className="invisible">{props.placeholder}</span>
          )}
          {/* Gives an empty last line its height. */}
          {'\u200b'}
        </div>
        <InsertButton
          onInsert={insert}
          seesIteration={seesIteration}
          className="absolute top-0.5 right-0.5 pointer-coarse:top-1"
        />
      </div>
      {fault && (
        <p id={`${listId}-fault`} className="wrap-anywhere text-xs text-danger">
          {fault.message}
        </p>
      )}
      {props.children}
      {open && <SuggestionList id={listId} suggestions={open.suggestions} active={open.active} onTake={replace} />}
    </div>
  )
}
