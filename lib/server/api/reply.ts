import { writeJson } from '../../value'

/** A reply that is held whole. It is far cheaper to make than a Response. */
export class Reply {
  constructor(
    readonly status: number,
    readonly headers: Record<string, string> = {},
    readonly text: string | null = null,
  ) {}

  toResponse(): Response {
    return new Response(this.text, { status: this.status, headers: this.headers })
  }
}

export function json(value: unknown, status = 200, headers: Record<string, string> = {}): Reply {
  return new Reply(
    status,
    { 'content-type': 'application/json', 'cache-control': 'no-store', ...headers },
    writeJson(value),
  )
}
