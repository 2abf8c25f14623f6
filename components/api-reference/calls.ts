import type { Description, Operation } from '@/lib/server/api/description/document'

export interface ListedCall extends Operation {
  method: string
  path: string
}

export function callsIn({ paths }: Description): ListedCall[] {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, method: method.toUpperCase(), path })),
  )
}

/** Every word is somewhere in its address, its texts, its parameters or its errors. */
export function matches(call: ListedCall, words: string): boolean {
  const { method, path, summary, description, tags, parameters, responses } = call
  const codes = Object.values(responses).flatMap((response) => response.description.match(/`\w+`/g) ?? [])
  const texts = [method, path, summary, description, ...tags, ...parameters.map(({ name }) => name), ...codes]
  const searched = texts.join(' ').toLowerCase()
  return words
    .toLowerCase()
    .split(/\s+/)
    .every((word) => searched.includes(word))
}

/** What the reader has to fill in is in capitals, and the key is in `$KEY`. */
export function curlFor(call: ListedCall, server: string): string {
  const { method, path, parameters, security, requestBody, responses, 'x-example-file': file } = call
  const needed = parameters.filter((parameter) => parameter.in === 'query' && parameter.required)
  const query = needed.map(({ name }) => `${name}=${name.toUpperCase()}`).join('&')
  const address = server + path.replace(/{(\w+)}/g, (_, name) => name.toUpperCase()) + (query && `?${query}`)
  const [mediaType, content] = Object.entries(requestBody?.content ?? {})[0] ?? []
  const json = content?.example === undefined ? undefined : JSON.stringify(content.example)
  const sendsFile = file !== undefined && requestBody !== undefined
  const lines = [
    `curl ${method === 'GET' ? '' : `-X ${method} `}${quoted(address)}`,
    security.length > 0 && '-H "Authorization: Bearer $KEY"',
    (json || sendsFile) && `-H 'Content-Type: ${mediaType}'`,
    json && `-d ${quoted(json)}`,
    sendsFile && `--data-binary @${file}`,
    file && !sendsFile && responses[200] && `-o ${file}`,
  ]
  return lines.filter(Boolean).join(' \\\n  ')
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`
}
