import ipaddr from 'ipaddr.js'
import { z } from 'zod'
import { StartupError } from '../startup-error'

interface Mailbox {
  name: string
  address: string
}

export interface SmtpSettings {
  host: string
  port: number
  /** `starttls` refuses a server without it, and `if_offered` does not. */
  tls: 'implicit' | 'starttls' | 'if_offered' | 'none'
  login?: { user: string; pass: string }
  from: Mailbox
}

const DEFAULT_PORTS: Record<string, number> = { 'smtp:': 587, 'smtps:': 465 }

/** No complaint quotes the URL, since it holds a password. */
export function readSmtpSettings(text: string | undefined, from: string | undefined): SmtpSettings | undefined {
  if (text === undefined) return undefined
  const url = URL.canParse(text) ? new URL(text) : undefined
  const defaultPort = url && DEFAULT_PORTS[url.protocol]
  if (!defaultPort || !url.hostname || url.pathname.length > 1 || url.search || url.hash) {
    throw new StartupError(
      'THROUGHLINE_SMTP_URL must look like smtp://user:password@host:587 or smtps://host, with nothing after the port, and with any / ? # % in the password percent-encoded.',
    )
  }
  const host = url.hostname.replace(/^\[|\]$/g, '').toLowerCase()
  const login = readLogin(url)
  return {
    host,
    port: url.port ? Number(url.port) : defaultPort,
    tls: url.protocol === 'smtps:' ? 'implicit' : upgradeFor(host, login !== undefined),
    login,
    from: readSender(from),
  }
}

function upgradeFor(host: string, hasPassword: boolean): SmtpSettings['tls'] {
  // A relay on this machine seldom has a certificate that could be checked.
  if (host === 'localhost' || (ipaddr.isValid(host) && ipaddr.process(host).range() === 'loopback')) return 'none'
  return hasPassword ? 'starttls' : 'if_offered'
}

function readLogin({ username, password }: URL): SmtpSettings['login'] {
  if (!username && !password) return undefined
  if (!username || !password)
    throw new StartupError('THROUGHLINE_SMTP_URL needs both a user and a password, or neither.')
  try {
    return { user: decodeURIComponent(username), pass: decodeURIComponent(password) }
  } catch {
    throw new StartupError('THROUGHLINE_SMTP_URL has a % in its user or password that must be written as %25.')
  }
}

function readSender(text = ''): Mailbox {
  const [, name, address = text.trim()] = /^\s*"?([^<>"\r\n]*?)"?\s*<(.*)>\s*$/.exec(text) ?? []
  if (z.email({ pattern: z.regexes.html5Email }).safeParse(address).success)
    return { name: name || 'Throughline', address }
  throw new StartupError(
    'THROUGHLINE_MAIL_FROM must be set with THROUGHLINE_SMTP_URL, to an address such as flows@example.com or "Acme <flows@example.com>".',
  )
}
