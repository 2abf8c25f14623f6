import { isNumeric, type Json } from '../../value'
import { type Builtin, signatureOf } from './builtin'
import { dataFunctions } from './data-functions'
import { dateFunctions } from './date-functions'
import { listMethods } from './list-methods'
import { numberFunctions, numberMethods } from './numbers'
import { textMethods } from './text-methods'

interface BuiltinDoc {
  name: string
  signature: string
  description: string
}

function bySpelling<Receiver>(builtins: Builtin<Receiver>[]): Map<string, Builtin<Receiver>> {
  const spellingsOf = ({ name, aliases = [] }: Builtin<Receiver>): string[] => [name, ...aliases]
  return new Map(builtins.flatMap((builtin) => spellingsOf(builtin).map((spelling) => [spelling, builtin] as const)))
}

function docsOf(builtins: Map<string, Builtin<never>>, prefix = ''): BuiltinDoc[] {
  return [...builtins].map(([name, builtin]) => ({
    name,
    signature: prefix + signatureOf({ ...builtin, name }),
    description: builtin.description,
  }))
}

export const functions = bySpelling([...numberFunctions, ...dataFunctions, ...dateFunctions])

const methods = { text: bySpelling(textMethods), list: bySpelling(listMethods), number: bySpelling(numberMethods) }

/** The methods of that name, whatever they are called on. */
export function methodsNamed(name: string): Builtin<never>[] {
  return Object.values(methods).flatMap((ofType): Builtin<never> | [] => ofType.get(name) ?? [])
}

export function methodOf(receiver: Json, name: string): Builtin<Json> | undefined {
  if (typeof receiver === 'string') return methods.text.get(name)
  if (Array.isArray(receiver)) return methods.list.get(name)
  return isNumeric(receiver) ? methods.number.get(name) : undefined
}

export const functionDocs: BuiltinDoc[] = docsOf(functions)

/** A name that several types have, such as `includes`, is listed once for each. */
export const methodDocs: BuiltinDoc[] = Object.entries(methods).flatMap(([type, ofType]) => docsOf(ofType, `${type}.`))
