import { z } from 'zod'
import { ANY, NUMBER, objectOf } from '../../expression/shape'
import { limits } from '../../limits'
import { defineKind, formula } from '../kind'
import { duration, retries, source } from '../settings'
import { httpMethods } from '../work'

const HEADER_NAME = /^[!#$%&'*+.^_`|~0-9A-Za-z-]+$/

const config = z
  .strictObject({
    method: z.enum(httpMethods).default('GET'),
    url: z
      .string()
      .trim()
      .regex(/^(https?:\/\/.|\{\{)/i, 'must start with https://, http:// or an {{ expression }}'),
    headers: z.record(z.string(), z.string()).default({}),
    body: source.optional(),
    retries,
    retryDelay: duration(limits.retryDelayMs).default(limits.retryDelayMs.default),
    timeout: duration(limits.actionDeadlineMs).default(limits.actionDeadlineMs.default),
    repeatable: z.boolean().optional(),
  })
  .superRefine(({ method, headers, body }, context) => {
    if (body !== undefined && (method === 'GET' || method === 'HEAD')) {
      context.addIssue({ code: 'custom', path: ['body'], message: `cannot be sent with ${method}` })
    }
    for (const name of Object.keys(headers).filter((name) => !HEADER_NAME.test(name))) {
      context.addIssue({ code: 'custom', path: ['headers', name], message: 'is not a valid header name' })
    }
  })

export function isRepeatable({ method, repeatable }: z.infer<typeof config>): boolean {
  return repeatable ?? (method !== 'POST' && method !== 'PATCH')
}

export const action = defineKind({
  title: 'Action',
  description: 'Calls an HTTP service.',
  config,
  blank: { method: 'GET', url: '' },
  canFail: true,
  actsOutside: true,
  ports: () => ['out'],
  formulas: ({ url, headers, body }) => [
    ...formula('text', 'url', url),
    ...Object.entries(headers).flatMap(([name, value]) => formula('text', `headers.${name}`, value)),
    ...formula('expression', 'body', body),
  ],
  output: () => ['status', 'headers', 'body'],
  outputShape: () => objectOf({ status: NUMBER, headers: { type: 'object' }, body: ANY }),

  run: (config, context) => ({
    type: 'work',
    work: {
      type: 'http',
      method: config.method,
      url: context.url(config.url, 'URL'),
      headers: Object.fromEntries(
        Object.entries(config.headers).map(([name, value]) => [name, context.text(value, `Header ${name}`)]),
      ),
      body: config.body === undefined ? undefined : context.evaluate(config.body, 'Body'),
    },
    policy: {
      retries: config.retries,
      retryDelayMs: config.retryDelay,
      timeoutMs: config.timeout,
      repeatable: isRepeatable(config),
    },
  }),
})
