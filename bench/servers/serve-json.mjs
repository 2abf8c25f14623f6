import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

/** Answers `POST /name` with the JSON of `answer(name, body)`, on PORT. */
export function serveJson(answer) {
  const server = createServer({ keepAliveTimeout: 75_000 }, async (request, response) => {
    const reply = JSON.stringify(await answer(request.url.slice(1), await json(request)))
    response.writeHead(200, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(reply) })
    response.end(reply)
  })
  server.listen(Number(process.env.PORT), '127.0.0.1', () => console.log('listening'))
}
