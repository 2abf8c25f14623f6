import { z } from 'zod'
import { isObject } from '../../value'
import { defineKind, formula } from '../kind'
import { FAILURE_PORT } from '../ports'
import { source } from '../settings'

const DEFAULT = 'default'

const isOwnPort = (port: unknown): port is string =>
  typeof port === 'string' && port !== '' && port !== DEFAULT && port !== FAILURE_PORT

const rule = z.strictObject({
  port: z.string().max(64).refine(isOwnPort, `must be a name other than "${DEFAULT}" and "${FAILURE_PORT}"`),
  when: source,
})

export const decision = defineKind({
  title: 'Decision',
  description: 'Chooses a path by rules.',
  look: { icon: 'Signpost', family: 'flow' },
  config: z.strictObject({ rules: z.array(rule).min(1), mode: z.enum(['first', 'all']).default('first') }),
  blank: { rules: [{ port: 'yes', when: '' }] },
  canFail: true,
  ports: ({ rules }) => {
    const named = Array.isArray(rules) ? rules.filter(isObject).map(({ port }) => port) : []
    return [...new Set(named.filter(isOwnPort)), DEFAULT]
  },
  leavesBySeveral: ({ mode }) => mode === 'all',
  formulas: ({ rules }) => rules.flatMap(({ when }, index) => formula('expression', `rules.${index}.when`, when)),

  run: ({ rules, mode }, context) => {
    const ports = new Set<string>()
    for (const { port, when } of rules) {
      if (context.test(when, `Rule "${port}"`)) ports.add(port)
      if (ports.size > 0 && mode === 'first') break
    }
    return { type: 'leave', ports: ports.size > 0 ? [...ports] : [DEFAULT] }
  },
})
