import { settingsSchema } from '../../workflow/settings'
import { type Draft, inspect } from '../draft'
import { faultOfRead } from '../reads'
import type { Rule } from '../rule'

/** The admission key and priority are worked out before a request has any step. */
export const admission: Rule = {
  code: 'config',
  severity: 'error',
  *find(draft) {
    const settings = settingsSchema.safeParse(draft.file.settings).data?.admission
    for (const name of ['key', 'priority'] as const) {
      const source = settings?.[name]
      const fault = source === undefined ? undefined : faultOf(draft, source)
      if (fault) yield { node: null, setting: `settings.admission.${name}`, message: `The admission ${name} ${fault}` }
    }
  },
}

function faultOf(draft: Draft, source: string): string | undefined {
  const { references, syntaxError } = inspect({ language: 'expression', source })
  if (syntaxError) return `does not parse: ${syntaxError.message}`
  for (const read of references) {
    if (read.root !== 'input' && read.root !== 'request')
      return `reads ${read.root}, but can read only input and request.`
    const fault = faultOfRead(draft, { node: '' }, read)
    if (fault) return `reads ${[read.root, ...read.path].join('.')}, but ${fault}.`
  }
  return undefined
}
