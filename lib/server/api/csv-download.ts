import { Readable } from 'node:stream'

/** Streams the file. `name` is ours, never a user's text. */
export function csvDownload(name: string, parts: AsyncIterable<string>): Response {
  const bytes = Readable.toWeb(Readable.from(parts, { objectMode: false })) as ReadableStream<Uint8Array>
  const today = new Date().toISOString().slice(0, 10)
  return new Response(bytes, {
    headers: {
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': `attachment; filename="${name}-${today}.csv"`,
      'cache-control': 'no-store',
    },
  })
}
