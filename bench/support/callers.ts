import { Pool } from 'undici'

/** Posts JSON over connections that are kept open. It shares the machine with what is measured, so it does little. */
export function posterTo(url, headers = {}) {
  const pool = new Pool(url)
  const sent = { 'content-type': 'application/json', ...headers }
  return async (path, value) => {
    const reply = await pool.request({ method: 'POST', path, headers: sent, body: JSON.stringify(value) })
    return { status: reply.statusCode, headers: reply.headers, body: await reply.body.json() }
  }
}

export function requireAnswer({ status, body }, expected) {
  if (status !== 200 || body.output !== expected)
    throw new Error(`Expected ${expected}, and got ${status}: ${JSON.stringify(body)}`)
}

let lastNumber = 0

/** Each caller begins a run when its last one has ended. No two runs are given the same number. */
export async function keepCalling(callers, run, { ms = Infinity, runs = Infinity }) {
  const startedAt = performance.now()
  const times = []
  let begun = 0
  const caller = async () => {
    while (begun++ < runs && performance.now() - startedAt < ms) {
      const calledAt = performance.now()
      await run(++lastNumber)
      times.push(performance.now() - calledAt)
    }
  }
  await Promise.all(Array.from({ length: callers }, caller))
  return { times, perSecond: times.length / ((performance.now() - startedAt) / 1000) }
}
