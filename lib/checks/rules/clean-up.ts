import { settingsSchema } from '../../workflow/settings'
import { type Draft, inspect } from '../draft'
import { faultOfRead } from '../reads'
import type { Rule } from '../rule'
import { faultOfCall } from './subworkflow'

/** A request can be withdrawn at any point, so its clean-up can count on no step having run. */
export const cleanUp: Rule = {
  code: 'subworkflow',
  severity: 'error',
  *find(draft) {
    const { workflow, input } = settingsSchema.safeParse(draft.file.settings).data?.onWithdraw ?? {}
    const fault = workflow && faultOfCall(draft, workflow)
    if (fault)
      yield { node: null, setting: 'settings.onWithdraw.workflow', message: `The clean-up is "${workflow}", ${fault}.` }
    const complaint = input && faultOfInput(draft, input)
    if (complaint)
      yield { node: null, setting: 'settings.onWithdraw.input', message: `The clean-up's input ${complaint}` }
  },
}

function faultOfInput(draft: Draft, source: string): string | undefined {
  const { references, syntaxError } = inspect({ language: 'expression', source })
  if (syntaxError) return `does not parse: ${syntaxError.message}`
  for (const read of references) {
    const written = [read.root, ...read.path].join('.')
    const fault = read.root === 'callbacks' ? 'no callback is awaited any more' : faultOfRead(draft, { node: '' }, read)
    if (fault) return `reads ${written}, but ${fault}.`
    const mayBeMissing = read.root === 'steps' && read.path.length > 0 && read.optionalFrom !== 0
    if (mayBeMissing) return `reads ${written}, which may not have run yet. Read it with ?. or give a fallback with ??.`
  }
  return undefined
}
