import { Ban, ChevronDown, Hash, type LucideIcon, SquareFunction, ToggleLeft, Type } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { flushSync } from 'react-dom'
import { Input } from '@/components/ui/input'
import { Select } from '@/components/ui/select'
import { isNumberText, type Operand, readOperand, writeOperand } from '@/lib/expression/operand'
import { ANY, type Shape } from '@/lib/expression/shape'
import { useInsertTarget } from '../data/insert-target'
import { FormulaInput } from './formula-input'

const kinds: Record<Operand['kind'], { name: string; icon: LucideIcon }> = {
  expression: { name: 'Field or expression', icon: SquareFunction },
  text: { name: 'Text', icon: Type },
  number: { name: 'Number', icon: Hash },
  boolean: { name: 'Yes or no', icon: ToggleLeft },
  null: { name: 'Nothing', icon: Ban },
}

interface OperandInputProps {
  label: string
  operand: Operand
  /** Of what it is compared with. */
  shape?: Shape
  seesIteration?: boolean
  onChange(operand: Operand, how?: 'typed'): void
}

/** A value that is typed in, or a field or expression, and a switch between those. */
export function OperandInput({ label, operand, shape = ANY, seesIteration, onChange }: OperandInputProps): ReactNode {
  const box = useRef<HTMLDivElement>(null)
  const { kind, text } = operand
  const { icon: Icon, name } = kinds[kind]
  const target = useInsertTarget({
    label,
    seesIteration,
    isPart: true,
    insert(reference) {
      flushSync(() => onChange({ kind: 'expression', text: reference }))
      box.current?.querySelector('textarea')?.focus()
    },
  })

  return (
    <div ref={box} className="grid min-w-0 grid-cols-[minmax(0,1fr)_auto] items-start gap-1" {...target}>
      {kind === 'expression' ? (
        <FormulaInput
          {...{ label, seesIteration }}
          isPart
          language="expression"
          placeholder="Field or expression"
          source={text}
          onChange={(source, how) => onChange({ kind, text: source }, how)}
        />
      ) : (
        <LiteralInput {...{ label, operand, shape, onChange }} />
      )}
      <span
        title={name}
        className="relative flex h-8 items-center gap-0.5 rounded-md px-1 text-muted-foreground outline-ring hover:bg-accent has-focus-visible:outline-2 pointer-coarse:h-10"
      >
        <Icon aria-hidden className="size-4" />
        <ChevronDown aria-hidden className="size-3" />
        <select
          aria-label={`Kind of ${label.toLowerCase()}`}
          value={kind}
          onChange={({ target: { value } }) => onChange(converted(operand, value as Operand['kind']))}
          className="absolute inset-0 w-full cursor-pointer bg-surface text-foreground opacity-0"
        >
          {Object.entries(kinds).map(([value, option]) => (
            <option key={value} value={value}>
              {option.name}
            </option>
          ))}
        </select>
      </span>
    </div>
  )
}

/** Keeps what was typed, where it means something as the other kind. */
function converted(operand: Operand, kind: Operand['kind']): Operand {
  if (kind === 'expression') return { kind, text: operand.text && writeOperand(operand) }
  const { text } = operand.kind === 'expression' ? readOperand(operand.text) : operand
  if (kind === 'boolean') return { kind, text: String(text !== 'false') }
  return { kind, text: kind === 'text' || (kind === 'number' && isNumberText(text)) ? text : '' }
}

export function LiteralInput({ label, operand: { kind, text }, shape = ANY, onChange }: OperandInputProps): ReactNode {
  const choices = kind === 'boolean' ? ['true', 'false'] : kind === 'text' && shape.choices
  if (choices) {
    const nameOf = (choice: string): string =>
      kind === 'boolean' ? { true: 'Yes', false: 'No' }[choice as 'true'] : choice
    return (
      <Select aria-label={label} value={text} onChange={({ target }) => onChange({ kind, text: target.value })}>
        {!choices.includes(text) && <option value={text}>{text || 'Choose…'}</option>}
        {choices.map((choice) => (
          <option key={choice} value={choice}>
            {nameOf(choice)}
          </option>
        ))}
      </Select>
    )
  }
  const isDate = kind === 'text' && shape.format === 'date' && /^(\d{4,}-\d\d-\d\d)?$/.test(text)
  return (
    <Input
      aria-label={label}
      aria-invalid={(kind === 'number' && !isNumberText(text)) || undefined}
      type={isDate ? 'date' : 'text'}
      autoComplete="off"
      disabled={kind === 'null'}
      placeholder={kinds[kind].name}
      value={text}
      onChange={({ target }) => onChange({ kind, text: target.value }, 'typed')}
    />
  )
}
