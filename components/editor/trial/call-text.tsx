import type { ReactNode } from 'react'
import { CodeBlock } from '@/components/ui/code-block'
import { describeFile, describeParameters, describePart } from '@/lib/nodes/call/describe'
import type { Paging } from '@/lib/nodes/call/paging'
import type { CallWork, HttpWork, QueryWork } from '@/lib/nodes/work'
import { writeJson } from '@/lib/value'

const BODY_SHOWN = 20_000

const pagingWords: Record<Paging['by'], string> = {
  link: 'the Link header',
  url: 'the URL in each',
  cursor: 'cursor',
  page: 'number',
}

/** A call as its node has worked it out. Its connection adds the base URL and the credentials on the server. */
export function CallText({ call }: { call: CallWork }): ReactNode {
  const [head, body] = call.type === 'query' ? textsOfQuery(call) : textsOfRequest(call)
  const shown = body.length > BODY_SHOWN ? `${body.slice(0, BODY_SHOWN)}…` : body
  const remarks = remarksOn(call)
  return (
    <div className="grid grid-cols-1 gap-1.5">
      <CodeBlock className="max-h-32">{shown === '' ? head : `${head}\n\n${shown}`}</CodeBlock>
      {remarks && <p className="wrap-anywhere text-xs text-muted-foreground">{remarks}</p>}
    </div>
  )
}

function textsOfQuery({ sql, parameters }: QueryWork): [string, string] {
  return [sql.trim(), describeParameters(parameters).join('\n')]
}

function textsOfRequest({ method, url, headers, body, parts, file }: HttpWork): [string, string] {
  const head = [`${method} ${url || '/'}`, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`)].join(
    '\n',
  )
  if (parts) return [`${head}\nContent-Type: multipart/form-data`, parts.map(describePart).join('\n')]
  if (file) return [head, describeFile(file)]
  if (body === undefined) return [head, '']
  return [head, typeof body === 'string' ? body : writeJson(body, { pretty: true })]
}

function remarksOn(call: CallWork): string {
  const remarks = call.connection ? [`Through the connection “${call.connection.name}”.`] : []
  if (call.type === 'http') {
    const { paging, replyAsFile } = call
    if (paging) remarks.push(`Pages are followed by ${pagingWords[paging.by]}, up to ${paging.maxPages}.`)
    if (replyAsFile) remarks.push('The reply is kept as a file.')
  }
  return remarks.join(' ')
}
