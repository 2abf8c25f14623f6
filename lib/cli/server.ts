// The API of the server that the environment names.
import { limits } from '../limits'
import type { ErrorBody } from '../server/services/errors'
import type { Page } from '../server/services/paging'
import { isObject, type Json, parseJson, writeJson } from '../value'
import { CliError, EXIT, type ExitCode, usageError } from './outcome'

const DEFAULT_URL = 'http://127.0.0.1:3000'
/** A value at the depth limit is wrapped in a reply. */
const REPLY_DEPTH = 2 * limits.valueDepth

const causes: Record<string, string> = {
  ECONNREFUSED: 'nothing is listening there',
  ENOTFOUND: 'there is no such host',
  ECONNRESET: 'the connection was cut',
  UND_ERR_SOCKET: 'the connection was cut',
  ERR_SSL_WRONG_VERSION_NUMBER: 'it does not speak HTTPS',
}

export class Server {
  readonly url: string
  readonly #key: string

  constructor(env: NodeJS.ProcessEnv = process.env) {
    const url = URL.parse(env.THROUGHLINE_URL?.trim() || DEFAULT_URL)
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
      throw usageError('THROUGHLINE_URL must be an address such as https://flows.example.com, with no password in it.')
    }
    this.url = url.origin + url.pathname.replace(/(\/api\/v1)?\/*$/, '')
    this.#key = env.THROUGHLINE_API_KEY?.trim() ?? ''
    if (!/^[ -~]+$/.test(this.#key)) {
      throw new CliError(
        EXIT.server,
        'no_key',
        'Set THROUGHLINE_API_KEY to an API key. You can make one under Settings.',
      )
    }
  }

  get<Reply>(path: string): Promise<Reply> {
    return this.send('GET', path)
  }

  /** Undefined where there is no such thing. */
  async find<Reply>(path: string): Promise<Reply | undefined> {
    try {
      return await this.get(path)
    } catch (error) {
      if (error instanceof CliError && error.code === 'not_found') return undefined
      throw error
    }
  }

  async list<Item>(path: string): Promise<Item[]> {
    const items: Item[] = []
    for (let after: unknown = ''; after !== null; ) {
      const page: Page<Item> = await this.get(`${path}?limit=${limits.pageSize.max}&after=${after}`)
      items.push(...page.items)
      after = page.next
    }
    return items
  }

  /** Bytes are sent as they are, and anything else as JSON. */
  async send<Reply>(
    method: string,
    path: string,
    body?: unknown,
    headers: Record<string, string> = {},
  ): Promise<Reply> {
    const isBytes = body instanceof Uint8Array
    const { status, text, location } = await this.#exchange(path, {
      method,
      headers: {
        ...headers,
        authorization: `Bearer ${this.#key}`,
        ...(!isBytes && { 'content-type': 'application/json' }),
      },
      body: isBytes || body === undefined ? (body as BodyInit | undefined) : writeJson(body),
    })
    if (location) throw this.#unusable(`redirects to ${location}`)
    const reply = tryParse(text)
    if (isObject(reply) && status < 300) return reply as Reply
    if (!isObject(reply) || !isObject(reply.error))
      throw this.#unusable(`answered ${status}, and not as Throughline does`)

    const { code, message, ...details } = reply.error as unknown as ErrorBody
    const said = status === 401 ? `${this.url} refused the key in THROUGHLINE_API_KEY. ${message}` : message
    throw new CliError(exitFor(status), code, details.explanation ? `${said} ${details.explanation}` : said, details)
  }

  async #exchange(path: string, init: RequestInit): Promise<{ status: number; text: string; location: string | null }> {
    try {
      const signal = AbortSignal.timeout(limits.cli.replyMs)
      const response = await fetch(`${this.url}/api/v1${path}`, { ...init, redirect: 'manual', signal })
      const location = response.status >= 300 && response.status < 400 ? response.headers.get('location') : null
      return { status: response.status, text: await response.text(), location }
    } catch (error) {
      const { code = '', message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException
      throw this.#unusable(`cannot be reached: ${causes[code] ?? (message || code)}`)
    }
  }

  #unusable(how: string): CliError {
    return new CliError(EXIT.server, 'unreachable', `The server at ${this.url} ${how}. Check THROUGHLINE_URL.`)
  }
}

function exitFor(status: number): ExitCode {
  if (status === 401 || status === 403 || status >= 500) return EXIT.server
  return status === 412 ? EXIT.conflict : EXIT.failed
}

function tryParse(text: string): Json | undefined {
  try {
    return parseJson(text, REPLY_DEPTH)
  } catch {
    return undefined
  }
}
