// What outside systems send to a callback URL. The URL is the only credential.
import { limits } from '../../../limits'
import { isObject, type Json } from '../../../value'
import { runtime } from '../../runtime/current'
import { invalid, notFound } from '../errors'
import { instruct } from './instruct'

/** The body is read only once the URL is known to be ours. */
type ReadBody = (maxBytes?: number) => Promise<Json>

export async function answerCallback(token: string, readBody: ReadBody): Promise<{ accepted: true }> {
  const { requestId, ticket } = readToken(token)
  await instruct(requestId, { type: 'callback', ticket, body: await readBody() })
  return { accepted: true }
}

export async function reportProgress(token: string, readBody: ReadBody): Promise<{ accepted: true }> {
  const { requestId, ticket } = readToken(token)
  const report = await readBody(limits.progressReports.bytes)
  if (!isObject(report))
    throw invalid('invalid_input', [{ field: '', message: 'A progress report must be a JSON object' }])
  await instruct(requestId, { type: 'report_progress', ticket, report })
  return { accepted: true }
}

function readToken(token: string): { requestId: string; ticket: number } {
  const signed = runtime().callbackUrls.read(token)
  if (!signed) throw notFound('callback')
  return signed
}
