import { setTimeout as sleep } from 'node:timers/promises'

const PATIENCE_MS = 20_000

/** Asks until the answer is truthy, and gives it. */
export async function eventually(ask, patienceMs = PATIENCE_MS) {
  const deadline = Date.now() + patienceMs
  while (Date.now() < deadline) {
    const answer = await ask()
    if (answer) return answer
    await sleep(25)
  }
  throw new Error(`Still not so after ${patienceMs} ms: ${ask}`)
}

export class ApiClient {
  constructor(url, key) {
    this.url = url
    this.key = key
  }

  /** Gives any reply. An object is sent as JSON, and text or bytes as they are. */
  async send(method, path, body = undefined, headers = {}) {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { ...(this.key && { authorization: `Bearer ${this.key}` }), ...headers },
      body: typeof body === 'object' && !ArrayBuffer.isView(body) ? JSON.stringify(body) : body,
    })
    const text = await response.text()
    const isJson = text && response.headers.get('content-type')?.includes('json')
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined }
  }

  async #succeed(...call) {
    const { status, text, body } = await this.send(...call)
    if (status >= 300) throw new Error(`${call[0]} ${call[1]} answered ${status}: ${text}`)
    return body
  }

  get(path) {
    return this.#succeed('GET', path)
  }

  post(path, body = undefined, headers = {}) {
    return this.#succeed('POST', path, body, headers)
  }

  save(file) {
    return this.#succeed('PUT', `/workflows/${file.key}`, file)
  }

  async publish(file) {
    await this.save(file)
    return this.post(`/workflows/${file.key}/publish`)
  }

  /** Gives a person exactly these rights on a workflow. */
  grant({ key }, { email }, rights) {
    return this.#succeed('PATCH', `/workflows/${key}/grants`, { grants: [{ to: email, rights }] })
  }

  start(file, input = {}, waitSeconds = 0) {
    return this.post(`/workflows/${file.key}/requests?wait=${waitSeconds}`, input)
  }

  /** Publishes and starts, and gives the request once it is closed or blocked. */
  async run(file, input = {}) {
    await this.publish(file)
    return this.finish(file, input)
  }

  /** The same, for a workflow that is published. */
  finish(file, input = {}) {
    return this.start(file, input, 100)
  }

  settled(request) {
    return this.get(`/requests/${request.id}?wait=30`)
  }

  async steps(request) {
    return (await this.get(`/requests/${request.id}/steps?limit=500`)).items
  }

  taskOn(request) {
    return eventually(async () => (await this.get(`/tasks?request=${request.id}`)).items[0])
  }

  async answer(request, decision = 'approve', comment = undefined) {
    return this.post(`/tasks/${(await this.taskOn(request)).id}/answer`, { decision, comment })
  }
}
