// A value in a builder: one that is typed in, or an expression.
import type { Expression } from 'acorn'
import type { Shape } from './shape'
import { enclosed, syntaxOf } from './syntax'

export interface Operand {
  kind: 'text' | 'number' | 'boolean' | 'null' | 'expression'
  /** As it is typed. A number keeps its digits, so none is lost to rounding. */
  text: string
}

const NUMBER = /^([+-]?)0*(\d+(?:\.\d*)?|\.\d+)$/

export function isNumberText(text: string): boolean {
  return NUMBER.test(text.trim())
}

export function readOperand(source: string): Operand {
  const tree = syntaxOf(source)
  if (tree && isNumberText(source)) return { kind: 'number', text: source }
  if (tree?.type === 'Literal') {
    const { value } = tree
    // A one-line control would drop the line breaks.
    if (typeof value === 'string' && !/[\r\n]/.test(value)) return { kind: 'text', text: value }
    if (typeof value === 'boolean') return { kind: 'boolean', text: source }
    if (value === null) return { kind: 'null', text: '' }
  }
  return { kind: 'expression', text: source }
}

/** Gives nothing for a value that is not finished, so that what it stands in does not parse. */
export function writeOperand({ kind, text }: Operand, standsAlone?: (tree: Expression) => boolean): string {
  switch (kind) {
    case 'text':
      return JSON.stringify(text)
    case 'number': {
      const [, sign, digits = ''] = NUMBER.exec(text.trim()) ?? []
      return (sign === '-' ? '-' : '') + digits.replace(/^\./, '0.').replace(/\.$/, '')
    }
    case 'boolean':
      return String(text === 'true')
    case 'null':
      return 'null'
    case 'expression':
      return enclosed(text, standsAlone)
  }
}

/** An empty value of the kind that suits the type. */
export function blankOperand(type: Shape['type']): Operand {
  if (type === 'boolean') return { kind: 'boolean', text: 'true' }
  return { kind: type === 'number' ? 'number' : 'text', text: '' }
}
