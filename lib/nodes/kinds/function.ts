import { z } from 'zod'
import { shapeOfScript } from '../../expression/script/shape'
import { limits } from '../../limits'
import { defineKind, formula } from '../kind'
import { duration, retries, source } from '../settings'

const STARTER_CODE = `export function execute({ input, vars, steps }: Data) {
  return {}
}
`

export const functionKind = defineKind({
  title: 'Function',
  description: 'Runs a script in a sandbox.',
  look: { icon: 'Code', family: 'data' },
  config: z.strictObject({
    code: source.max(limits.scriptLength),
    timeout: duration(limits.functionDeadlineMs).default(limits.functionDeadlineMs.default),
    retries,
  }),
  blank: { code: STARTER_CODE },
  canFail: true,
  ports: () => ['out'],
  formulas: ({ code }) => formula('script', 'code', code),
  output: () => 'any',
  outputShape: ({ code }) => shapeOfScript(typeof code === 'string' ? code : ''),

  run: (config, context) => ({
    type: 'work',
    work: context.script(config.code),
    // A script reaches nothing outside its sandbox, so there is nothing to wait for and no harm in repeating it.
    policy: { retries: config.retries, retryDelayMs: 0, timeoutMs: config.timeout, repeatable: true },
  }),
})
