import { Context } from './context'
import type { Environment } from './environment'
import { ExpressionError } from './error'
import { evaluateAsText, evaluateParts } from './evaluate'
import type { Node, Template } from './tree'

/** URL parsers resolve these, encoded or not, and servers often drop an empty one. */
const UNSAFE_SEGMENT = /^(?:\.|%2e){0,2}$/i
const ENDS_IN_HOST = /^[a-z][a-z\d+.-]*:[/\\]*[^/\\?#]*[a-z\d]$/i

export function renderText({ source, parts }: Template, environment: Environment): string {
  return evaluateParts(parts, new Context(source, environment))
}

/** A value that starts the URL is taken as it is. Any other stays within its path segment or query parameter. */
export function renderUrl({ source, parts }: Template, environment: Environment): string {
  const context = new Context(source, environment)
  const url = new UrlBuilder(context)
  const first = parts.findIndex((part) => typeof part !== 'string' || part.trim() !== '')
  for (const [index, part] of parts.entries()) {
    if (index < first) continue
    if (typeof part === 'string') url.addVerbatim(part)
    else if (index === first) url.addVerbatim(wellFormedText(part, context))
    else url.addEncoded(wellFormedText(part, context), part)
  }
  return url.finish()
}

function invalidUrl(message: string, node: Node, context: Context): unknown {
  return context.locate(new ExpressionError('invalid_url', message), node)
}

function wellFormedText(node: Node, context: Context): string {
  const text = evaluateAsText(node, context)
  context.budget.reserveText(text.length)
  if (!text.isWellFormed()) throw invalidUrl('A URL cannot hold half of a surrogate pair', node, context)
  return text
}

/** Follows the path as it grows, to check each segment that a value is part of. */
class UrlBuilder {
  private url = ''
  private isPastPath = false
  private segment = ''
  private valueInSegment: Node | undefined
  private readonly context: Context

  constructor(context: Context) {
    this.context = context
  }

  addVerbatim(text: string): void {
    this.append(text)
    if (this.isPastPath) return
    const pathEnd = text.search(/[?#]/)
    const path = pathEnd === -1 ? text : text.slice(0, pathEnd)
    const firstSlash = path.search(/[/\\]/)
    this.segment += firstSlash === -1 ? path : path.slice(0, firstSlash)
    if (firstSlash !== -1 || pathEnd !== -1) {
      this.endSegment()
      this.segment = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
    }
    this.isPastPath = pathEnd !== -1
  }

  addEncoded(text: string, node: Node): void {
    // After "https://example.com", the value ".example.org" would name another host.
    if (!this.isPastPath && /[.。．｡]/.test(text) && ENDS_IN_HOST.test(this.url.trimStart())) {
      throw invalidUrl('This value would extend the host name. Put a / before it', node, this.context)
    }
    const encoded = encodeURIComponent(text)
    this.append(encoded)
    if (this.isPastPath) return
    this.segment += encoded
    this.valueInSegment ??= node
  }

  finish(): string {
    this.endSegment()
    return this.url.trim()
  }

  private append(text: string): void {
    this.context.budget.reserveText(this.url.length + text.length)
    this.url += text
  }

  private endSegment(): void {
    // URL parsers drop tabs and line breaks, and white space at the end.
    if (this.valueInSegment && UNSAFE_SEGMENT.test(this.segment.replace(/[\t\n\r]/g, '').trimEnd())) {
      const message = 'This value would change the path: a segment cannot be empty, "." or ".."'
      throw invalidUrl(message, this.valueInSegment, this.context)
    }
    this.valueInSegment = undefined
  }
}
