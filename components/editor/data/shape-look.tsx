import { Asterisk, Braces, Calendar, Hash, List, type LucideIcon, ToggleLeft, Type } from 'lucide-react'
import type { ReactNode } from 'react'
import { counted } from '@/lib/counted'
import { abridge } from '@/lib/expression/preview'
import { type Shape, typeOfShape } from '@/lib/expression/shape'
import { isObject } from '@/lib/value'

const looks: Record<Shape['type'] | 'date', { icon: LucideIcon; word: string }> = {
  text: { icon: Type, word: 'text' },
  date: { icon: Calendar, word: 'date' },
  number: { icon: Hash, word: 'number' },
  boolean: { icon: ToggleLeft, word: 'yes or no' },
  list: { icon: List, word: 'list' },
  object: { icon: Braces, word: 'object' },
  null: { icon: Asterisk, word: 'null' },
  any: { icon: Asterisk, word: 'any value' },
}

const lookOf = (shape: Shape): (typeof looks)['any'] => looks[shape.format ?? typeOfShape(shape)]

export function ShapeIcon({ shape }: { shape: Shape }): ReactNode {
  const { icon: Icon } = lookOf(shape)
  return <Icon aria-hidden className="size-3.5 shrink-0 text-muted-foreground" />
}

export function describeType(shape: Shape): string {
  return lookOf(shape).word + (shape.isOptional ? ', may be missing' : '')
}

/** Its sample in a few words, or else its type. */
export function describeValue(shape: Shape): string {
  const { sample } = shape
  if (Array.isArray(sample)) return counted(sample.length, 'item')
  return sample === undefined || isObject(sample) ? describeType(shape) : abridge(sample, 60)
}
