import { resolve } from 'node:path'
import { z } from 'zod'
import { type EngineLimits, limits, type Range } from '../limits'
import { readSignOnSettings, type SignOnSettings, signOnVariables } from './auth/sign-on/settings'
import { readSmtpSettings, type SmtpSettings } from './mail/settings'
import { parseAllowHosts } from './outbound'
import { StartupError } from './startup-error'
import { readTelemetrySettings, type TelemetrySettings } from './telemetry/settings'
import { readVariables, type Variables } from './variables'

const MEGABYTE = 1024 * 1024

/** In characters, wherever a key comes from. */
export const SHORTEST_KEY = 16

export interface Config {
  host: string
  port: number
  /** Where people reach this installation, with no slash at the end. */
  publicUrl: string
  dataFolder: string
  /** With this, the data is in PostgreSQL, and any number of processes share it. */
  databaseUrl: string | undefined
  leaseMs: number
  /** How many calls and scripts this process has under way at once. */
  concurrency: number
  /** How many requests of one workflow may wait for a process before it takes no more. */
  maxBacklog: number
  secret: string | undefined
  adminKey: string | undefined
  allowHosts: string[]
  /** How many proxies stand between clients and this server. */
  trustedProxies: number
  /** Without this, mail is kept in the outbox. */
  smtp: SmtpSettings | undefined
  signOn: SignOnSettings | undefined
  telemetry: TelemetrySettings
  idempotencyWindowMs: number
  limits: EngineLimits
}

/** Where the program's own files are. */
export interface Installation {
  root: string
  sandboxWorker: string
  sheetWorker: string
  bpmnWorker: string
  readerWorker: string
  descriptionWorker: string
}

function count({ min, max, default: usual }: Range, unit = 1): z.ZodType<number> {
  return z.coerce
    .number()
    .int()
    .min(min / unit)
    .max(max / unit)
    .transform((value) => value * unit)
    .default(usual)
}

const environment = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: count({ min: 1, max: 65_535, default: 3000 }),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, { error: 'must start with postgres:// or postgresql://', abort: true })
    .refine(isDatabaseAddress, 'is not a valid address. In a password, write / ? # as %2F %3F %23')
    .optional(),
  THROUGHLINE_URL: z
    .url({ protocol: /^https?$/, error: 'must be an http or https address', abort: true })
    .refine((url) => new URL(url).pathname === '/', 'must have no path, since Throughline needs a host name of its own')
    .optional(),
  THROUGHLINE_DATA: z.string().default('.throughline'),
  THROUGHLINE_SECRET: z.string().min(SHORTEST_KEY).optional(),
  THROUGHLINE_ADMIN_KEY: z.string().min(SHORTEST_KEY).optional(),
  THROUGHLINE_ALLOW_HOSTS: z.string().default(''),
  THROUGHLINE_TRUSTED_PROXIES: count(limits.trustedProxies),
  THROUGHLINE_SMTP_URL: z.string().optional(),
  THROUGHLINE_MAIL_FROM: z.string().optional(),
  THROUGHLINE_LEASE_SECONDS: count(limits.leaseSeconds),
  THROUGHLINE_CONCURRENCY: count(limits.workAtOnce),
  THROUGHLINE_MAX_BACKLOG: count(limits.backlog),
  THROUGHLINE_MAX_VISITS: count(limits.visitsPerNode),
  THROUGHLINE_MAX_STEPS: count(limits.stepsPerRequest),
  THROUGHLINE_MAX_VALUE_MB: count(limits.valueBytes, MEGABYTE),
  THROUGHLINE_MAX_RECOVERIES: count(limits.recoveries),
  THROUGHLINE_IDEMPOTENCY_HOURS: count(limits.idempotencyWindowHours),
  ...signOnVariables.shape,
})

export function readConfig(variables: Variables): Config {
  const env = readVariables(environment, variables)
  if (env.THROUGHLINE_CONCURRENCY === 0 && !env.DATABASE_URL) {
    throw new StartupError('THROUGHLINE_CONCURRENCY is 0, but without DATABASE_URL no other process can do the work.')
  }
  return {
    host: env.HOST,
    port: env.PORT,
    publicUrl: new URL(env.THROUGHLINE_URL ?? `http://${hostInUrl(env.HOST)}:${env.PORT}`).origin,
    dataFolder: resolve(env.THROUGHLINE_DATA),
    databaseUrl: env.DATABASE_URL,
    leaseMs: env.THROUGHLINE_LEASE_SECONDS * 1000,
    concurrency: env.THROUGHLINE_CONCURRENCY,
    maxBacklog: env.THROUGHLINE_MAX_BACKLOG,
    secret: env.THROUGHLINE_SECRET,
    adminKey: env.THROUGHLINE_ADMIN_KEY,
    allowHosts: readAllowHosts(env.THROUGHLINE_ALLOW_HOSTS),
    trustedProxies: env.THROUGHLINE_TRUSTED_PROXIES,
    smtp: readSmtpSettings(env.THROUGHLINE_SMTP_URL, env.THROUGHLINE_MAIL_FROM),
    signOn: readSignOnSettings(env),
    telemetry: readTelemetrySettings(variables),
    idempotencyWindowMs: env.THROUGHLINE_IDEMPOTENCY_HOURS * 3_600_000,
    limits: {
      visitsPerNode: env.THROUGHLINE_MAX_VISITS,
      stepsPerRequest: env.THROUGHLINE_MAX_STEPS,
      valueBytes: env.THROUGHLINE_MAX_VALUE_MB,
      recoveries: env.THROUGHLINE_MAX_RECOVERIES,
    },
  }
}

/** One that names a socket in its query has no host, which the driver allows. */
function isDatabaseAddress(url: string): boolean {
  return URL.canParse(url.replace('@/', '@socket/'))
}

function readAllowHosts(text: string): string[] {
  try {
    return parseAllowHosts(text)
  } catch (error) {
    throw new StartupError((error as Error).message)
  }
}

function hostInUrl(host: string): string {
  if (host === '0.0.0.0' || host === '::') return 'localhost'
  return host.includes(':') ? `[${host}]` : host
}
