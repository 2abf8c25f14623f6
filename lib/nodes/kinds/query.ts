import { z } from 'zod'
import { listOf, NUMBER, objectOf } from '../../expression/shape'
import { limits } from '../../limits'
import { looksLikeRead, surveySql } from '../call/sql'
import { defineKind, formula } from '../kind'
import { duration, keySchema, retries, source } from '../settings'

const settings = z.strictObject({
  connection: keySchema,
  sql: z.string().max(limits.query.sqlLength),
  parameters: z.array(source).max(limits.query.parameters).default([]),
  retries,
  retryDelay: duration(limits.retryDelayMs).default(limits.retryDelayMs.default),
  timeout: duration(limits.actionDeadlineMs).default(limits.actionDeadlineMs.default),
  repeatable: z.boolean().optional(),
})

export type QueryConfig = z.infer<typeof settings>

/** They would seem to work, and be undone as the step ends. */
const OF_A_SESSION = 'ABORT BEGIN COMMIT DECLARE END LISTEN PREPARE RELEASE RESET ROLLBACK SAVEPOINT SET START'.split(
  ' ',
)

function misfitOf({ sql, parameters }: QueryConfig): [setting: string, message: string] | undefined {
  if (sql.includes('{{')) return ['sql', 'cannot hold {{ }}. Write $1 there, and give the value as a parameter']
  if (sql.includes('\0') || !sql.isWellFormed()) return ['sql', 'cannot hold U+0000 or half of a surrogate pair']
  const { parameters: used, statements, words, isUnclosed } = surveySql(sql)
  const [first = ''] = words
  if (isUnclosed) return ['sql', 'has a quote or a comment that is never closed']
  if (statements === 0) return ['sql', 'must not be empty']
  if (statements > 1) return ['sql', 'must be a single one. Join them with WITH, or use a Query for each']
  if (first === 'COPY') return ['sql', 'cannot be COPY. Use SELECT or INSERT']
  if (OF_A_SESSION.includes(first)) return ['sql', `cannot be ${first}, since each Query is a transaction of its own`]
  if (used.has(0)) return ['sql', 'has $0, and parameters count from $1']

  const highest = Math.max(0, ...used)
  if (highest > parameters.length) return ['parameters', `must give a value for $${parameters.length + 1}`]
  const unused = parameters.findIndex((_, index) => !used.has(index + 1)) + 1
  if (unused === 0) return undefined
  return ['parameters', `has a value for $${unused}, which the statement does not use outside quotes`]
}

export function isQueryRepeatable({ sql, repeatable }: Pick<QueryConfig, 'sql' | 'repeatable'>): boolean {
  return repeatable ?? looksLikeRead(sql)
}

export const query = defineKind({
  title: 'Query',
  description: 'Runs an SQL statement on a PostgreSQL database.',
  look: { icon: 'Database', family: 'outside' },
  config: settings.superRefine((config, context) => {
    const misfit = misfitOf(config)
    if (misfit) context.addIssue({ code: 'custom', path: [misfit[0]], message: misfit[1] })
  }),
  blank: { sql: '' },
  canFail: true,
  actsOutside: true,
  ports: () => ['out'],
  formulas: ({ parameters }) =>
    parameters.flatMap((value, index) => formula('expression', `parameters.${index}`, value)),
  output: () => ['rows', 'count'],
  outputShape: () => objectOf({ rows: listOf({ type: 'object' }), count: NUMBER }),

  run: (config, context) => ({
    type: 'work',
    work: {
      type: 'query',
      connection: { name: config.connection, workflow: context.workflow },
      sql: config.sql,
      parameters: config.parameters.map((value, index) => context.evaluate(value, `Parameter $${index + 1}`)),
      ...(config.repeatable === undefined && looksLikeRead(config.sql) && { onlyReads: true }),
    },
    policy: {
      retries: config.retries,
      retryDelayMs: config.retryDelay,
      timeoutMs: config.timeout,
      repeatable: isQueryRepeatable(config),
    },
  }),
})
