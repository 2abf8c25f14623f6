import { z } from 'zod'
import { ANY, fieldOf, listOf, NUMBER, objectOf, type Shape } from '../../expression/shape'
import { limits } from '../../limits'
import { isObject, type JsonObject, own } from '../../value'
import { type Payload, toPayload } from '../call/body'
import { bodyTypes, type Operation, type Operations, operationOf, shapeOfType } from '../call/operation'
import { pagingSchema } from '../call/paging'
import { toPairs, USUAL } from '../call/styles'
import { mergeHeaders, type Target, targetOf, withQuery } from '../call/target'
import { defineKind, type Formula, formula, type StepContext } from '../kind'
import { duration, keySchema, retries, source } from '../settings'
import { type HttpWork, httpMethods } from '../work'

const HEADER_NAME = /^[!#$%&'*+.^_`|~0-9A-Za-z-]+$/
const texts = z.record(z.string(), z.string()).default({})

const settings = z.strictObject({
  connection: keySchema.optional(),
  operation: z.string().min(1).max(200).optional(),
  parameters: texts,
  method: z.enum(httpMethods).default('GET'),
  url: z.string().trim().default(''),
  query: texts,
  headers: texts,
  body: source.optional(),
  bodyType: z.enum(bodyTypes).default('json'),
  replyAsFile: z.boolean().default(false),
  paging: pagingSchema.optional(),
  retries,
  retryDelay: duration(limits.retryDelayMs).default(limits.retryDelayMs.default),
  timeout: duration(limits.actionDeadlineMs).default(limits.actionDeadlineMs.default),
  repeatable: z.boolean().optional(),
})

export type ActionConfig = z.infer<typeof settings>

function* misfitsOf(config: ActionConfig): Iterable<[path: string[], message: string]> {
  const { connection, operation, method, url, headers, body } = config
  if (operation !== undefined) {
    if (connection === undefined) yield [['connection'], 'must be chosen for an operation']
    if (url !== '') yield [['url'], 'is set by the operation']
    if (method !== 'GET') yield [['method'], 'is set by the operation']
    if (config.bodyType !== 'json') yield [['bodyType'], 'is set by the operation']
  } else {
    if (connection === undefined && !/^(https?:\/\/.|\{\{)/i.test(url)) {
      yield [['url'], 'must start with https://, http:// or an {{ expression }}']
    }
    if (Object.keys(config.parameters).length > 0) yield [['parameters'], 'is only for an operation']
    if (body !== undefined && (method === 'GET' || method === 'HEAD')) yield [['body'], `cannot be sent with ${method}`]
  }
  if (config.paging && config.replyAsFile) yield [['paging'], 'needs replies that are JSON, not files']
  for (const name of Object.keys(headers))
    if (!HEADER_NAME.test(name)) yield [['headers', name], 'is not a valid header name']
}

export function methodOf(config: Partial<ActionConfig>, operations: Operations): HttpWork['method'] {
  return operationOf(config, operations)?.method ?? config.method ?? 'GET'
}

export function isRepeatable(config: Partial<ActionConfig>, operations: Operations): boolean {
  return config.repeatable ?? !['POST', 'PATCH'].includes(methodOf(config, operations))
}

export const action = defineKind({
  title: 'Action',
  description: 'Calls an HTTP service.',
  look: { icon: 'Globe', family: 'outside' },
  config: settings.superRefine((config, context) => {
    for (const [path, message] of misfitsOf(config)) context.addIssue({ code: 'custom', path, message })
  }),
  blank: { method: 'GET', url: '' },
  canFail: true,
  actsOutside: true,
  ports: () => ['out'],
  formulas: (config) => [
    ...formula('text', 'url', config.url),
    ...(['parameters', 'query', 'headers'] as const).flatMap((setting): Formula[] =>
      Object.entries(config[setting]).flatMap(([name, value]) => formula('text', `${setting}.${name}`, value)),
    ),
    ...formula('expression', 'body', config.body),
  ],
  output: ({ paging }) => ['status', 'headers', 'body', ...(paging ? ['items', 'pages'] : [])],
  outputShape: (written, _, operations) => shapeOfOutput(written, operationOf(written, operations)),

  run: (config, context) => ({
    type: 'work',
    work: toWork(config, context),
    policy: {
      retries: config.retries,
      retryDelayMs: config.retryDelay,
      timeoutMs: config.timeout,
      repeatable: isRepeatable(config, context.operations),
    },
  }),
})

function toWork(config: ActionConfig, context: StepContext): HttpWork {
  const { connection, paging, replyAsFile } = config
  const operation = operationOf(config, context.operations)
  const target = toTarget(config, operation, context)
  const query = Object.entries(config.query).flatMap(([name, value]) =>
    toPairs(name, context.textOrValue(value, `Query ${name}`), USUAL),
  )
  const headers = Object.entries(config.headers).map(([name, value]) => [name, context.text(value, `Header ${name}`)])
  const { mediaType, ...payload }: Payload =
    config.body === undefined
      ? {}
      : toPayload(context.evaluate(config.body, 'Body'), operation?.body ?? { as: config.bodyType })

  return {
    type: 'http',
    method: methodOf(config, context.operations),
    url: withQuery(target.url, [...target.query, ...query]),
    headers: mergeHeaders(target.headers, mediaType ? { 'Content-Type': mediaType } : {}, Object.fromEntries(headers)),
    ...payload,
    ...(connection && { connection: { name: connection, workflow: context.workflow } }),
    ...((replyAsFile || (operation?.reply?.type === 'file' && !paging)) && { replyAsFile: true }),
    ...(paging && { paging }),
  }
}

function toTarget({ url, parameters }: ActionConfig, operation: Operation | undefined, context: StepContext): Target {
  if (!operation) return { url: context.url(url, 'URL'), query: [], headers: {} }
  return targetOf(operation, (setting) => {
    const written = own(parameters, setting)
    return written ? context.textOrValue(written, `Parameter ${setting}`) : null
  })
}

function shapeOfOutput({ paging, replyAsFile }: JsonObject, operation: Operation | undefined): Shape {
  const body = operation?.reply && !replyAsFile ? shapeOfType(operation.reply) : ANY
  const reply = { status: NUMBER, headers: { type: 'object' as const }, body }
  if (!isObject(paging)) return objectOf(reply)
  const keys = typeof paging.items === 'string' ? paging.items.split('.').filter(Boolean) : []
  const list = keys.reduce((shape, key) => fieldOf(shape, key) ?? ANY, body)
  return objectOf({ ...reply, items: listOf(list.item ?? ANY), pages: NUMBER })
}
