import { Client } from 'undici'

/**
 * Gets a path, or posts a value to it as JSON, on a connection that is kept open. It shares the machine with what is
 * measured, so it does little: undici's own pool would search all its connections for every call.
 */
export function callerOf(url, headers = {}) {
  const idle = []
  const sent = Object.entries({ 'content-type': 'application/json', ...headers }).flat()
  return (path, value = undefined) =>
    new Promise((resolve, reject) => {
      const client = idle.pop() ?? new Client(url)
      const reply = {}
      const chunks = []
      client.dispatch(
        { method: value ? 'POST' : 'GET', path, headers: sent, body: JSON.stringify(value) },
        {
          onRequestStart: () => {},
          onResponseStart: (_, status, received) => Object.assign(reply, { status, headers: received }),
          onResponseData: (_, chunk) => chunks.push(chunk),
          onResponseEnd: () => {
            idle.push(client)
            resolve(Object.assign(reply, { body: JSON.parse(Buffer.concat(chunks)) }))
          },
          onResponseError: (_, error) => reject(error),
        },
      )
    })
}

export function requireStarted({ status, body }) {
  if (status !== 200) throw new Error(`A start got ${status}: ${JSON.stringify(body)}`)
}

export function requireAnswer({ status, body }, expected) {
  if (status !== 200 || body.output !== expected)
    throw new Error(`Expected ${expected}, and got ${status}: ${JSON.stringify(body)}`)
}

let lastNumber = 0

/** Each caller begins a run when its last one has ended. No two runs are given the same number. */
export async function keepCalling(callers, run, { ms = Infinity, runs = Infinity, isOver = () => false }) {
  const startedAt = performance.now()
  const times = []
  let begun = 0
  const caller = async () => {
    while (begun++ < runs && performance.now() - startedAt < ms && !isOver()) {
      const calledAt = performance.now()
      await run(++lastNumber)
      times.push(performance.now() - calledAt)
    }
  }
  await Promise.all(Array.from({ length: callers }, caller))
  return { times, perSecond: times.length / ((performance.now() - startedAt) / 1000) }
}
